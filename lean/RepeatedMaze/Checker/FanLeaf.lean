import RepeatedMaze.Checker.Flood
import RepeatedMaze.Checker.Node
import RepeatedMaze.Theory.Fan
import Std.Data.HashMap

/-!
# Leaves without a path (Lemma 9)

If a graph has the edges of every point, its flood follows every alternating path of the allowed
links. A fan's graph is built from its samples by unproved code. Then a check finds the edges of
each sample in it, and Lemma 4 extends that to all points.
-/

/-- A graph onto which the whole quarter plane maps. -/
structure Cover extends Graph where
  covers : ∃ cellOf : Point → Fin cells, cellOf .origin = origin ∧
    ∀ (p : Point) (face : Face), p.Has face.block → p.edge cellOf face ∈ edges[cellOf p]

def Fan.cover (fan : Fan) : Option Cover :=
  let samples := fan.samples
  let numbers : Std.HashMap (List Int) Nat :=
    samples.foldl (fun numbers p => numbers.insertIfNew (fan.cell p) numbers.size) ∅
  let cells := numbers.size - 1 + 1
  let number (cell : List Int) : Fin cells := .ofNat _ (numbers.getD cell 0)
  let cellOf (p : Point) := number (fan.cell p)
  let needed := samples.map fun p =>
    (cellOf p, (Face.all.filter (p.Has ·.block)).map (p.edge cellOf))
  let edges : Vector (List (Edge cells)) cells := needed.foldl (init := .replicate cells [])
    fun edges (cell, found) => edges.set cell (found.foldr .insert edges[cell])
  if h : fan.Valid ∧ ∀ need ∈ needed, ∀ edge ∈ need.2, edge ∈ edges[need.1] then
    some { cells, edges, origin := cellOf .origin, covers := ⟨cellOf, rfl, fun p face has => by
      have ⟨q, sample, alike⟩ := Fan.exists_sample h.1 p
      have same_cell : cellOf p = cellOf q := congrArg number (alike.beyond .X)
      have same_edge : p.edge cellOf face = q.edge cellOf face := by
        simp only [Point.edge, cellOf, alike.beyond, alike.facing]
      simp only [same_cell, same_edge]
      refine h.2 _ (List.mem_map_of_mem sample) _ (List.mem_map_of_mem ?_)
      simpa [face.mem_all, ← alike.has]⟩ }
  else none

/-- The flood misses the other end. -/
def Cover.separates (cover : Cover) (links : Relation) (d : Direction) : Bool :=
  match cover.flood 0 links d with
  | some entered => !(entered[cover.origin] ∩ d.opposite.seed).nonempty
  | none => false

private theorem Direction.origin_of_state {d : Direction} {p : Point} {x : Slot}
    (h : p.state x = d.source) : p = .origin := by
  cases p
  cases d <;> cases _ : x.face <;> simp_all [Point.state, source, start, goal, Point.origin]

theorem Node.settled_of_separates {node : Node} {n L : Nat} {cover : Cover} {d : Direction}
    (h : cover.separates node.allowed d) : node.Settled n L := by
  intro w holds length path
  unfold Cover.separates at h
  split at h <;> try contradiction
  rename_i entered run
  have ⟨cellOf, origin, covers⟩ := cover.covers
  have follows {p x} (enters : (d.wiring w).Enters d.source p x) :
      cover.Enters 0 node.allowed d (cellOf p) x := by
    induction enters with
    | first _ state =>
      obtain rfl := Direction.origin_of_state state
      exact origin ▸ .first (Direction.mem_seed.2 state)
    | @next p x y before link ne ih =>
      have allowed : d.orient node.allowed x y := by
        cases d
        · exact holds.allowed link ne
        · exact holds.allowed (Wiring.link_turned.1 link) ne.symm
      exact ih.next allowed (covers p y.face (show p.Has y.block from link.fits.1 ▸ before.has))
        UInt16.zero_and rfl
  have misses {x} (enters : (d.wiring w).Enters d.source .origin x) : x ∉ d.opposite.seed := by
    have := (Graph.mem_flood run).2 (origin ▸ follows enters)
    rw [Bool.not_eq_true', ← Bool.not_eq_true, Slots.nonempty_iff] at h
    exact fun mem => h ⟨x, Slots.mem_inter.2 ⟨this, mem⟩⟩
  exfalso
  cases d
  · rcases w.enters_of_walk (p := .origin) (y := .X1) path rfl with enters | enters <;>
      exact misses enters (by decide)
  · rcases w.turned.enters_of_walk (p := .origin) (y := .X0) (w.walk_turned path) rfl with
      enters | enters <;> exact misses enters (by decide)
