import RepeatedMaze.Checker.Node
import RepeatedMaze.Checker.Solve

/-!
# Solved leaves

Every maze of a node has its forced ports, and so every path that they give.
-/

def Relation.maze (ports : Relation) : Maze :=
  Slot.all.flatMap fun x => (Slot.all.filter (ports.Has x)).map x.port

theorem Node.settled_of_solved {node : Node} {n L length : Nat}
    (fits : node.forcedPorts.maze.HasNterm n) (run : node.forcedPorts.maze.solve n L = some length) :
    node.Settled n L := by
  intro w holds _ _
  have ⟨⟨path, _⟩, short⟩ := Maze.solve_sound fits run
  refine ⟨length, short, Walk.map id path fun ⟨port, mem, step⟩ => ?_⟩
  simp only [Relation.maze, List.mem_flatMap, List.mem_map, List.mem_filter, decide_eq_true_eq] at mem
  obtain ⟨x, -, y, ⟨-, forced⟩, rfl⟩ := mem
  have port := holds.forcedPorts forced
  have ⟨p, step⟩ := (Slot.step_iff (w.fits port).1).1 step
  exact ⟨p, x, y, port, step⟩
