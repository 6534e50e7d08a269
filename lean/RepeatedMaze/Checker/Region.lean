import RepeatedMaze.Checker.Flood
import RepeatedMaze.Checker.Node

/-!
# Near leaves and drops (Lemma 10)

Here a cell is one of the 16 points nearest to the origin, and a flood follows forced links, so
every maze of the node can really walk wherever it gets. The ports behind a link stay in its block.
So that walk keeps to the states on the sides of the blocks that the flood touches, and if those
are few, the path is short.
-/

namespace Region

def point (cell : Fin 16) : Point := ⟨cell % 4, cell / 4⟩

def cellOf (p : Point) : Fin 16 := .ofNat 16 (4 * p.b + p.a)

/-- A step between a normal block and its `nx` or `ny` block stays at its point, and is always
taken, even at an origin that the region lacks. Any other step needs its point in the region. -/
@[reducible] def square : Graph where
  cells := 16
  origin := 0
  edges := .ofFn fun cell =>
    let p := point cell
    let faces := Face.all.filter fun f => p.Has f.block ∧ (p.beyond f).a < 4 ∧ (p.beyond f).b < 4
    faces.map fun face =>
      let edge := p.edge cellOf face
      { edge with needs := if edge.target = cell then 0 else 1 <<< edge.target.val.toUInt16 }

private theorem square_edge : ∀ cell : Fin 16, ∀ edge ∈ square.edges[cell],
    point edge.target = (point cell).beyond edge.exit ∧ edge.entry = (point cell).facing edge.exit := by
  simp only [Fin.getElem_fin, Vector.getElem_ofFn]
  decide +kernel

def flood (region : Region) (links : Relation) (d : Direction) : Option (Vector Slots 16) :=
  square.flood region links d

/-- The sides that a touched block counts as its own: not those that the next block east or north
counts. -/
@[inline] def ownSides (touched : Fin 16 → Bool) (cell : Fin 16) : List Face :=
  if touched cell then
    [.W, .S] ++ (if cell.val % 4 < 3 && touched (cell + 1) then [] else [.E])
      ++ (if cell.val < 12 && touched (cell + 4) then [] else [.N])
  else []

/-- The number of sides of the touched normal blocks. -/
@[inline] def sides (touched : Fin 16 → Bool) : Nat :=
  Fin.foldl 16 (fun sum cell => sum + (ownSides touched cell).length) 0

private def states (n : Nat) (touched : Fin 16 → Bool) : List State :=
  (List.finRange 16).flatMap fun cell => (ownSides touched cell).flatMap fun face =>
    (List.range n).map fun index => (point cell).state (.of face index)

variable {n L : Nat} {touched : Fin 16 → Bool}

private theorem length_states : (states n touched).length = n * sides touched := by
  rw [states, sides, Fin.foldl_eq_finRange_foldl, List.foldl_eq_foldr_reverse,
    ← (List.reverse_perm _ |>.flatMap_right _).length_eq]
  induction (List.finRange 16).reverse with
  | nil => rfl
  | cons cell rest ih =>
    rw [List.flatMap_cons, List.length_append, ih]
    simp [List.map_const', Nat.mul_add, Nat.mul_comm, Nat.add_comm]

private theorem mem_states {cell : Fin 16} {x : Slot} (h : touched cell) (small : x.index < n) :
    (point cell).state x ∈ states n touched := by
  have own (owner : Fin 16) (face : Face) (mem : face ∈ ownSides touched owner)
      (same : (point owner).state (.of face x.index) = (point cell).state x) :
      (point cell).state x ∈ states n touched := by
    simp only [states, List.mem_flatMap, List.mem_map, List.mem_range]
    exact ⟨owner, List.mem_finRange _, face, mem, _, small, same⟩
  have east : ∀ c : Fin 16, c.val % 4 < 3 → point (c + 1) = (point c).beyond .E := by decide
  have north : ∀ c : Fin 16, c.val < 12 → point (c + 4) = (point c).beyond .N := by decide
  have := x.index_lt
  cases face : x.face
  case W | X => exact own cell .W (by simp [ownSides, h]) (by simp [Point.state, *])
  case S | Y => exact own cell .S (by simp [ownSides, h]) (by simp [Point.state, *])
  case E =>
    by_cases next : cell.val % 4 < 3 ∧ touched (cell + 1)
    · exact own (cell + 1) .W (by simp [ownSides, next]) (by simp [Point.state, Point.beyond, *])
    · exact own cell .E (by simp [ownSides, h, next]) (by simp [Point.state, *])
  case N =>
    by_cases next : cell.val < 12 ∧ touched (cell + 4)
    · exact own (cell + 4) .S (by simp [ownSides, next]) (by simp [Point.state, Point.beyond, *])
    · exact own cell .N (by simp [ownSides, h, next]) (by simp [Point.state, *])

variable {node : Node} {w : Wiring n} {region : Region} {d : Direction}
  {entered forward backward : Vector Slots 16} {cell : Fin 16} {x y : Slot}

private theorem crosses (link : w.Link x y) (h : touched cell) (has : (point cell).Has x.block)
    (small : x.index < n) :
    Reach (Among (states n touched) w.Step) ((point cell).state x) ((point cell).state y) :=
  w.reach_among link id has fun z link _ =>
    mem_states h (by have := Wiring.Link.fits link; grind)

private theorem reaches (two : 2 ≤ n) (holds : node.Holds w)
    (run : region.flood node.forced d = some entered)
    (within : ∀ cell : Fin 16, ∀ x ∈ entered[cell], touched cell) (mem : x ∈ entered[cell]) :
    (point cell).Has x.block ∧ x.index < n ∧
      Reach (Among (states n touched) (d.wiring w).Step) d.source ((point cell).state x) := by
  replace mem := (Graph.mem_flood run).1 mem
  change Fin square.cells at cell
  induction mem with
  | @first x mem =>
    have : Point.origin.Has x.block ∧ x.index < 2 := by cases d <;> revert x <;> decide +kernel
    exact ⟨this.1, by omega, Direction.mem_seed.1 mem ▸ .stay⟩
  | @next cell x y edge before forced mem _ exit ih =>
    have ⟨has, small, walk⟩ := ih
    have link : (d.wiring w).Link x y := by
      cases d
      · exact holds.forced forced
      · exact Wiring.link_turned.2 (holds.forced forced)
    have ⟨target, entry⟩ := square_edge cell edge mem
    rw [target, entry, exit, ← Point.facingSlot, Point.state_facing, Point.index_facingSlot]
    exact ⟨Point.has_facing .., by have := link.fits; grind,
      walk.trans (crosses link (within cell x ((Graph.mem_flood run).2 before)) has small)⟩

/-- The number of sides of the blocks that one flood or the other touches. -/
def sidesTouched (forward backward : Vector Slots 16) : Nat :=
  sides fun cell => (forward[cell] ∪ backward[cell]).nonempty

theorem settled_of_near (two : 2 ≤ n) (run : region.flood node.forced .forward = some entered)
    (arrives : (entered[0] ∩ Direction.backward.seed).nonempty)
    (few : n * sidesTouched entered entered ≤ L + 1) : node.Settled n L := by
  intro w holds
  simp only [Slots.nonempty_iff, Slots.mem_inter] at arrives
  have ⟨x, mem, seed⟩ := arrives
  refine w.obeys_of_few_states ?_ (length_states ▸ few)
  rw [← show _ = goal from Direction.mem_seed.1 seed]
  exact (reaches (cell := 0) two holds run (fun _ x mem => by simpa using ⟨x, mem⟩) mem).2.2

/-- Drops the links that would join the two floods. -/
def dropJoining (node : Node) (forward backward : Vector Slots 16) : Node :=
  Fin.foldl 16 (init := node) fun node cell =>
    if forward[cell].nonempty && backward[cell].nonempty then node.drop forward[cell] backward[cell]
    else node

theorem settled_of_drop (two : 2 ≤ n) (there : region.flood node.forced .forward = some forward)
    (back : region.flood node.forced .backward = some backward)
    (few : n * sidesTouched forward backward ≤ L + 1)
    (rest : (dropJoining node forward backward).Settled n L) : node.Settled n L := by
  intro w holds
  by_cases joined : ∃ cell : Fin 16, ∃ x ∈ forward[cell], ∃ y ∈ backward[cell], w.Link x y
  · have ⟨cell, x, hx, y, hy, link⟩ := joined
    refine w.obeys_of_few_states ?_ (length_states ▸ few)
    let touched (cell : Fin 16) := (forward[cell] ∪ backward[cell]).nonempty
    have left (cell : Fin 16) (x) (mem : x ∈ forward[cell]) : touched cell :=
      Slots.nonempty_iff.2 ⟨x, Slots.mem_union.2 (.inl mem)⟩
    have right (cell : Fin 16) (x) (mem : x ∈ backward[cell]) : touched cell :=
      Slots.nonempty_iff.2 ⟨x, Slots.mem_union.2 (.inr mem)⟩
    have ⟨has, small, first⟩ := reaches two holds there left hx
    have ⟨_, _, last⟩ := reaches two holds back right hy
    exact (first.trans (crosses link (left cell x hx) has small)).trans
      (last.reverse.mono fun ⟨step, hu, hv⟩ => ⟨step.turned, hv, hu⟩)
  · refine rest w ?_
    rw [dropJoining, Fin.foldl_eq_finRange_foldl]
    refine List.foldlRecOn (motive := (Node.Holds · w)) _ _ holds fun _ holds cell _ => ?_
    split
    · exact holds.drop fun x hx y hy link => joined ⟨cell, x, hx, y, hy, link⟩
    · exact holds

end Region
