import Lean.Elab.Term
import RepeatedMaze.Reader.Parts

/-!
# max_min_path(2) = 25

The checker runs on the stored sample of a proof in two parts. That is too much work for the kernel,
so this one theorem trusts the compiler, through `native_decide`.
-/

open Lean in
/-- A file's bytes, as a string with one character for each. The path starts at this file's folder. -/
elab "include_bytes " path:str : term => do
  let folder := (System.FilePath.mk (← getFileName)).parent.getD "."
  let bytes ← IO.FS.readBinFile (folder / path.getString)
  return mkStrLit (.ofList (bytes.toList.map (.ofNat ·.toNat)))

def proofOfTwo : ByteArray :=
  let text := include_bytes "../../../tests/samples/v2-links-1.proof" ++
    include_bytes "../../../tests/samples/v2-links-2.proof"
  (text.toList.map (·.toNat.toUInt8)).toByteArray

theorem maxMinPath_two : MaxMinPath 2 25 := by
  have accepted : (check proofOfTwo).toOption = some (2, 25) := by native_decide
  apply check_sound (bytes := proofOfTwo)
  generalize check proofOfTwo = verdict at *
  cases verdict <;> simp_all [Except.toOption]
