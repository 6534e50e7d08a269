import Lean.Compiler.ExportAttr
import Lean.Compiler.ImplementedByAttr
import Lean.Elab.Command
import Lean.Util.CollectAxioms
import RepeatedMaze.Main
import RepeatedMaze.Results.Four
import RepeatedMaze.Results.Two

/-!
# What the project may rest on

This file fails to build if any declaration of the project needs an axiom beyond Lean's three
standard ones, and `sorry` is such an axiom. It fails too if a declaration could make the compiled
checker differ from the one that was proved. The only exception is the `native_decide` of
`maxMinPath_two`.
-/

open Lean

/-- The two theorems that the results rest on, said in the words of `Statement.lean` alone. -/
example (claim : Claim) : MaxMinPath claim.nterm claim.length := claim.holds
example (bytes n L) : check bytes = .ok (n, L) → MaxMinPath n L := check_sound

def faults (name : Name) (info : ConstantInfo) : CoreM (List String) := do
  let env ← getEnv
  let isAllowed (needed : Name) := needed ∈ [``propext, ``Classical.choice, ``Quot.sound] ||
    [name, needed].all (``maxMinPath_two).isPrefixOf && needed.components.contains `native_decide
  -- Lean compiles a recursive definition through a twin of this name, which it makes itself.
  let isTwin := (Compiler.isUnsafeRecName? name).isSome
  let marks := [
    ("unsafe", info.isUnsafe),
    ("partial or opaque", !isTwin && (info.isPartial || info matches .opaqueInfo _)),
    ("implemented_by", (Compiler.getImplementedBy? env name).isSome),
    ("extern", isExtern env name),
    ("export", (getExportNameFor? env name).isSome)]
  return ((← collectAxioms name).toList.filter (!isAllowed ·)).map (s!"{name} needs the axiom {·}") ++
    (marks.filter (·.2)).map (s!"{name} is marked {·.1}")

run_meta do
  let env ← getEnv
  let mut found := []
  for module in env.header.moduleNames, data in env.header.moduleData do
    unless module.getRoot ∈ [`Init, `Std, `Lean] do
      for name in data.constNames, info in data.constants do
        found := found ++ (← faults name info)
  unless found.isEmpty do throwError ("\n".intercalate found)
