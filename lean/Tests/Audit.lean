import RepeatedMaze.Audit

/-!
# The audit finds each fault that it looks for
-/

set_option warn.sorry false in
theorem unproved : False := sorry
axiom assumed : False
theorem indirect : 0 = 1 := assumed.elim
theorem compiled : 1 + 1 = 2 := by native_decide
unsafe def careless := 0
partial def endless (n : Nat) : Nat := endless (n + 1)
@[implemented_by careless] def replaced := 1
@[extern "other"] def foreign (n : Nat) := n
@[export shared] def offered (n : Nat) := n

run_meta do
  for name in [``unproved, ``indirect, ``compiled, ``careless, ``endless, ``replaced, ``foreign, ``offered] do
    if (← faults name (← Lean.getConstInfo name)).isEmpty then throwError "the audit passes {name}"
