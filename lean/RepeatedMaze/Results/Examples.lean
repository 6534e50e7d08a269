import RepeatedMaze.Checker.Solve

/-!
# The statement on the examples of `spec.md`

A statement can be wrong in ways that no proof notices. These examples show that it means what the
rules say.
-/

namespace Examples

def E : Nat → Terminal := .mk .E
def W : Nat → Terminal := .mk .W
def N : Nat → Terminal := .mk .N
def S : Nat → Terminal := .mk .S

/-- The start and the goal are `W0` and `W1` of the block at (1,1). -/
theorem ends : stateAt 1 1 (W 0) = start ∧ stateAt 1 1 (W 1) = goal := ⟨rfl, rfl⟩

/-- `normal: W0->S0, S1->W1; ny: N0->N1` -/
def threeSteps : Maze := [⟨.normal, W 0, S 0⟩, ⟨.normal, S 1, W 1⟩, ⟨.ny, N 0, N 1⟩]

/-- The path `(0,1,E0) -> (1,0,N0) -> (1,0,N1) -> (0,1,E1)`, with the port and the block of each step. -/
theorem threeSteps_path :
    threeSteps.Step start ⟨1, 0, N 0⟩ ∧ threeSteps.Step ⟨1, 0, N 0⟩ ⟨1, 0, N 1⟩ ∧
      threeSteps.Step ⟨1, 0, N 1⟩ goal :=
  ⟨⟨⟨.normal, W 0, S 0⟩, by decide, 1, 1, rfl, rfl, rfl⟩,
   ⟨⟨.ny, N 0, N 1⟩, by decide, 1, 0, rfl, rfl, rfl⟩,
   ⟨⟨.normal, S 1, W 1⟩, by decide, 1, 1, rfl, rfl, rfl⟩⟩

theorem threeSteps_length : threeSteps.MinPath 3 :=
  (Maze.solve_sound (n := 2) (most := 3) (by decide) (by decide +kernel)).1

/-- `W0->E1` leads to `(1,1,E1)`, which is not the goal, and no port leaves that. -/
theorem no_path (length : Nat) : ¬ Maze.HasPath [⟨.normal, W 0, E 1⟩] length := by
  have confined {k u} (walk : Walk (Maze.Step [⟨.normal, W 0, E 1⟩]) start k u) :
      u ∈ [start, ⟨1, 1, E 1⟩] := by
    induction walk with
    | stay => decide
    | next _ step ih =>
      obtain ⟨_, _ | ⟨_, ⟨⟩⟩, x, y, there, rfl, rfl⟩ := step
      cases x <;> cases y <;> cases there
      simp_all [stateAt, start, W, E]
  exact fun path => absurd (confined path) (by decide)

/-- A port from a terminal to itself does nothing. So it does not matter whether "nterm n" means
that n terminals suffice, or that the last of them is named. -/
theorem idle_port (maze : Maze) (block : Block) (terminal : Terminal) (length : Nat) :
    Maze.MinPath (⟨block, terminal, terminal⟩ :: maze) length ↔ maze.MinPath length := by
  have more {k u} (walk : Walk maze.Step start k u) :
      Walk (Maze.Step (⟨block, terminal, terminal⟩ :: maze)) start k u := by
    induction walk with
    | stay => exact .stay
    | next _ step ih => exact ih.next (step.imp fun _ => .imp_left (.tail _))
  have fewer {k u} (walk : Walk (Maze.Step (⟨block, terminal, terminal⟩ :: maze)) start k u) :
      ∃ j ≤ k, Walk maze.Step start j u := by
    induction walk with
    | stay => exact ⟨0, by omega, .stay⟩
    | next _ step ih =>
      have ⟨j, _, walk⟩ := ih
      obtain ⟨_, _ | ⟨_, mem⟩, x, y, there, rfl, rfl⟩ := step
      · exact ⟨j, by omega, walk⟩
      · exact ⟨j + 1, by omega, walk.next ⟨_, mem, x, y, there, rfl, rfl⟩⟩
  constructor <;> intro ⟨path, least⟩
  · have ⟨j, le, short⟩ := fewer path
    exact ⟨Nat.le_antisymm le (least j (more short)) ▸ short, fun k path => least k (more path)⟩
  · exact ⟨more path, fun k path => have ⟨j, le, short⟩ := fewer path; Nat.le_trans (least j short) le⟩

end Examples
