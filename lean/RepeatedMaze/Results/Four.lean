import RepeatedMaze.Results.Examples

/-!
# max_min_path(4) ≥ 813

The kernel itself solves the record of `docs/records.txt`.
-/

open Examples in
def recordOfFour : Maze := [
  ⟨.normal, E 0, N 0⟩, ⟨.normal, E 1, W 2⟩, ⟨.normal, E 2, S 3⟩, ⟨.normal, E 3, W 1⟩,
  ⟨.normal, W 0, S 3⟩, ⟨.normal, W 1, E 3⟩, ⟨.normal, W 2, E 1⟩, ⟨.normal, W 3, S 0⟩,
  ⟨.normal, N 0, E 0⟩, ⟨.normal, N 2, S 1⟩, ⟨.normal, N 3, S 2⟩, ⟨.normal, S 0, W 3⟩,
  ⟨.normal, S 1, N 2⟩, ⟨.normal, S 2, N 3⟩, ⟨.normal, S 3, E 2⟩, ⟨.normal, S 3, W 0⟩,
  ⟨.nx, E 1, E 0⟩, ⟨.ny, N 0, N 1⟩, ⟨.ny, N 1, N 0⟩]

theorem recordOfFour_length : recordOfFour.HasNterm 4 ∧ recordOfFour.MinPath 813 :=
  have fits := by decide
  ⟨fits, (Maze.solve_sound (most := 813) fits (by decide +kernel)).1⟩

theorem maxMinPath_four {L : Nat} (h : MaxMinPath 4 L) : 813 ≤ L :=
  h.2 recordOfFour 813 recordOfFour_length.1 recordOfFour_length.2
