import RepeatedMaze.Checker.Grid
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

@[inline] def flood (region : Cells) (links : Relation) (d : Direction) : Grid.Entries :=
  Grid.flood { region } links d

private theorem hop_beyond {region : Cells} {cell target : Fin 16} {exit entry : Face}
    (hop : Grid.hops { region } cell exit target entry) :
    point target = (point cell).beyond exit ∧ entry = (point cell).facing exit := by
  cases exit <;> cases entry <;>
    simp only [Grid.hops, Grid.targets, Cells.has_and, Cells.has_zero, Bool.and_false, Bool.false_eq_true,
      false_and, or_false, false_or, Bool.and_eq_true, and_assoc] at hop
  all_goals generalize region.has target = inRegion at hop; revert cell target inRegion; decide +kernel

/-- The sides that a touched block counts as its own: not those that the next block east or north
counts. -/
private def ownSides (touched : Cells) (cell : Fin 16) : List Face :=
  if touched.has cell then
    [.W, .S] ++ (if cell.val % 4 < 3 && touched.has (cell + 1) then [] else [.E])
      ++ (if cell.val < 12 && touched.has (cell + 4) then [] else [.N])
  else []

/-- The number of sides of the touched normal blocks. -/
def sides (touched : Cells) : Nat :=
  Fin.foldl 16 (init := 0) fun sum cell => sum + (touched.has cell).toNat *
    (4 - (cell.val % 4 < 3 && touched.has (cell + 1)).toNat - (cell.val < 12 && touched.has (cell + 4)).toNat)

private def states (n : Nat) (touched : Cells) : List State :=
  (List.finRange 16).flatMap fun cell => (ownSides touched cell).flatMap fun face =>
    (List.range n).map fun index => (point cell).state (.of face index)

variable {n L : Nat} {touched : Cells}

private theorem length_states : (states n touched).length = n * sides touched := by
  rw [states, sides, Fin.foldl_eq_finRange_foldl, List.foldl_eq_foldr_reverse,
    ← (List.reverse_perm _ |>.flatMap_right _).length_eq]
  induction (List.finRange 16).reverse with
  | nil => rfl
  | cons cell rest ih =>
    rw [List.flatMap_cons, List.length_append, ih]
    simp only [List.foldr_cons, ownSides]
    cases touched.has cell <;> cases (cell.val % 4 < 3 && touched.has (cell + 1)) <;>
      cases (cell.val < 12 && touched.has (cell + 4)) <;> simp [Nat.mul_add] <;> omega

private theorem mem_states {cell : Fin 16} {x : Slot} (h : touched.has cell) (small : x.index < n) :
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
    by_cases next : cell.val % 4 < 3 ∧ touched.has (cell + 1)
    · exact own (cell + 1) .W (by simp [ownSides, next]) (by simp [Point.state, Point.beyond, *])
    · exact own cell .E (by simp [ownSides, h, next]) (by simp [Point.state, *])
  case N =>
    by_cases next : cell.val < 12 ∧ touched.has (cell + 4)
    · exact own (cell + 4) .S (by simp [ownSides, next]) (by simp [Point.state, Point.beyond, *])
    · exact own cell .N (by simp [ownSides, h, next]) (by simp [Point.state, *])

variable {node : Node} {w : Wiring n} {region : Cells} {d : Direction} {cell : Fin 16} {x y : Slot}

private theorem crosses (link : w.Link x y) (h : touched.has cell) (has : (point cell).Has x.block)
    (small : x.index < n) :
    Reach (Among (states n touched) w.Step) ((point cell).state x) ((point cell).state y) :=
  w.reach_among link id has fun z link _ =>
    mem_states h (by have := Wiring.Link.fits link; grind)

private theorem reaches (two : 2 ≤ n) (holds : node.Holds w)
    (within : ∀ cell, (flood region node.forced d).touched.has cell → touched.has cell)
    (entered : (flood region node.forced d).Has cell x) :
    (point cell).Has x.block ∧ x.index < n ∧
      Reach (Among (states n touched) (d.wiring w).Step) d.source ((point cell).state x) := by
  replace entered := Grid.has_flood.1 entered
  induction entered with
  | @first x mem =>
    have : Point.origin.Has x.block ∧ x.index < 2 := by cases d <;> revert x <;> decide +kernel
    exact ⟨this.1, by omega, Direction.mem_seed.1 mem ▸ .stay⟩
  | @next cell x y _ _ before forced _ hop ih =>
    have ⟨has, small, walk⟩ := ih
    have link : (d.wiring w).Link x y := by
      cases d
      · exact holds.forced forced
      · exact Wiring.link_turned.2 (holds.forced (Relation.has_turned.1 forced).1)
    have ⟨target, entry⟩ := hop_beyond hop
    have here := within cell (Grid.Entries.has_touched (Grid.has_flood.2 before))
    rw [target, entry, ← Point.facingSlot, Point.state_facing, Point.index_facingSlot]
    exact ⟨Point.has_facing .., by have := link.fits; grind, walk.trans (crosses link here has small)⟩

theorem settled_of_near (two : 2 ≤ n)
    (arrives : ((flood region node.forced .forward).slots 0 ∩ Direction.backward.seed).nonempty)
    (few : n * sides (flood region node.forced .forward).touched ≤ L + 1) : node.Settled n L := by
  intro w holds
  simp only [Slots.nonempty_iff, Slots.mem_inter, Grid.Entries.mem_slots] at arrives
  have ⟨x, entered, seed⟩ := arrives
  refine w.obeys_of_few_states ?_ (length_states ▸ few)
  rw [← show _ = goal from Direction.mem_seed.1 seed]
  exact (reaches two holds (fun _ => id) entered).2.2

/-- Drops the links that would join the two floods. -/
def dropJoining (node : Node) (forward backward : Grid.Entries) : Node :=
  let both := forward.touched &&& backward.touched
  Fin.foldl 16 (init := node) fun node cell =>
    if both.has cell then node.drop (forward.slots cell) (backward.slots cell) else node

theorem settled_of_drop (two : 2 ≤ n)
    (few : n * sides ((flood region node.forced .forward).touched |||
      (flood region node.forced .backward).touched) ≤ L + 1)
    (rest : (dropJoining node (flood region node.forced .forward) (flood region node.forced .backward)).Settled n L) :
    node.Settled n L := by
  intro w holds
  by_cases joined : ∃ cell x y, (flood region node.forced .forward).Has cell x ∧
    (flood region node.forced .backward).Has cell y ∧ w.Link x y
  · have ⟨cell, x, y, hx, hy, link⟩ := joined
    generalize union : (_ ||| _ : Cells) = touched at few
    have within (d cell) (h : (flood region node.forced d).touched.has cell) : touched.has cell := by
      cases d <;> simp [← union, h]
    have ⟨has, small, first⟩ := reaches two holds (within _) hx
    have ⟨_, _, last⟩ := reaches two holds (within _) hy
    refine w.obeys_of_few_states ?_ (length_states ▸ few)
    exact (first.trans (crosses link (within _ _ (Grid.Entries.has_touched hx)) has small)).trans
      (last.reverse.mono fun ⟨step, hu, hv⟩ => ⟨step.turned, hv, hu⟩)
  · refine rest w ?_
    rw [dropJoining, Fin.foldl_eq_finRange_foldl]
    refine List.foldlRecOn (motive := (Node.Holds · w)) _ _ holds fun _ holds cell _ => ?_
    split
    · exact holds.drop fun x hx y hy link =>
        joined ⟨cell, x, y, Grid.Entries.mem_slots.1 hx, Grid.Entries.mem_slots.1 hy, link⟩
    · exact holds

end Region
