import RepeatedMaze.Theory.Reach
import RepeatedMaze.Theory.Slot

/-!
# A maze as a relation between slots

From here on a maze is a `Wiring`. This file shows that nothing is lost: a maze and its wiring have
the same steps. The *link* x⇒y says that ports lead from x to y within one block.
-/

/-- A maze of nterm `n`, as the pairs of slots that have a port. -/
structure Wiring (n : Nat) where
  Port : Slot → Slot → Prop
  fits : ∀ {x y}, Port x y → x.block = y.block ∧ x.index < n ∧ y.index < n

namespace Wiring

variable {n : Nat} {w : Wiring n} {x y : Slot}

def Step (w : Wiring n) (u v : State) : Prop :=
  ∃ (p : Point) (x y : Slot), w.Port x y ∧ p.Has x.block ∧ u = p.state x ∧ v = p.state y

/-- Unlike the links of `docs/proofs.md`, this holds for x = y too, which spares many cases. -/
abbrev Link (w : Wiring n) : Slot → Slot → Prop := Reach w.Port

def HasPath (w : Wiring n) (length : Nat) : Prop := Walk w.Step start length goal

/-- The maze has no path, or one of at most `L` steps: it is no witness against the bound `L`. -/
def Obeys (w : Wiring n) (L : Nat) : Prop :=
  ∀ length, w.HasPath length → ∃ short ≤ L, w.HasPath short

/-- The same maze with every port turned round. -/
def turned (w : Wiring n) : Wiring n where
  Port x y := w.Port y x
  fits h := by have := w.fits h; grind

theorem Link.fits (h : w.Link x y) : x.block = y.block ∧ (x = y ∨ x.index < n ∧ y.index < n) := by
  induction h with
  | stay => simp
  | next _ last ih => have := w.fits last; grind

theorem turned_turned (w : Wiring n) : w.turned.turned = w := rfl

theorem link_turned : w.turned.Link x y ↔ w.Link y x := ⟨Reach.reverse, Reach.reverse⟩

theorem Step.turned {u v : State} : w.Step u v → w.turned.Step v u
  | ⟨p, x, y, port, has, hu, hv⟩ => ⟨p, y, x, port, (w.fits port).1 ▸ has, hv, hu⟩

theorem walk_turned {u v : State} {k : Nat} (h : Walk w.Step u k v) : Walk w.turned.Step v k u :=
  h.reverse.map id Step.turned

/-- A path among at most `L + 1` states settles a maze. -/
theorem obeys_of_few_states {L : Nat} {states : List State}
    (path : Reach (Among states w.Step) start goal) (few : states.length ≤ L + 1) : w.Obeys L := by
  have start_mem : start ∈ states := by
    generalize hs : start = s at path
    have path := path.reverse
    cases path with
    | stay => contradiction
    | next _ first => exact first.2.1
  have ⟨k, _, walk⟩ := path.short_walk start_mem
  exact fun _ _ => ⟨k, by omega, walk⟩

/-- A chain of ports within a block keeps to the states of the slots that lie on such chains. -/
theorem reach_among {chain : Slot → Slot → Prop} {states : List State} {p : Point}
    (h : Reach chain x y) (ports : ∀ {x y}, chain x y → w.Port x y) (has : p.Has x.block)
    (inner : ∀ z, Reach chain x z → Reach chain z y → p.state z ∈ states) :
    Reach (Among states w.Step) (p.state x) (p.state y) := by
  induction h with
  | stay => exact .stay
  | @next z y before last ih =>
    have link : w.Link x z := before.mono ports
    refine (ih fun v hv rest => inner v hv (rest.next last)).next ⟨?_, ?_, ?_⟩
    · exact ⟨p, z, y, ports last, link.fits.1 ▸ has, rfl, rfl⟩
    · exact inner z before (.single last)
    · exact inner y (before.next last) .stay

end Wiring

/-- The port between two slots of one block. -/
def Slot.port (x y : Slot) : Port := ⟨x.block, x.terminal, y.terminal⟩

/-- Where a point's block of some type lies on the grid. -/
private def Point.place (p : Point) : Block → Nat × Nat
  | .normal => (p.a + 1, p.b + 1)
  | .nx => (0, p.b + 1)
  | .ny => (p.a + 1, 0)

private theorem Point.blockAt_iff {x y : Nat} {block : Block} :
    blockAt x y = some block ↔ ∃ p : Point, p.Has block ∧ p.place block = (x, y) := by
  constructor
  · refine fun h => ⟨⟨x - 1, y - 1⟩, ?_⟩
    cases x <;> cases y <;> cases h <;> simp [Has, place]
  · rintro ⟨p, -, h⟩
    cases block <;> cases h <;> rfl

private theorem Point.stateAt_place {p : Point} {slot : Slot} {x y : Nat} (has : p.Has slot.block)
    (h : p.place slot.block = (x, y)) : stateAt x y slot.terminal = p.state slot := by
  simp only [Slot.block, Slot.terminal, state] at *
  cases _ : slot.face <;> grind [Face.block, Face.side, Has, place, stateAt]

private theorem Block.HasTerminal.slot {block : Block} {n : Nat} {terminal : Terminal}
    (h : block.HasTerminal n terminal) (small : n ≤ 3) :
    ∃ slot : Slot, slot.block = block ∧ slot.terminal = terminal := by
  obtain ⟨side, index⟩ := terminal
  have lt : index < 3 := Nat.lt_of_lt_of_le h.2 small
  have ⟨face, _, found⟩ : ∃ face ∈ Face.all, face.block = block ∧ face.side = side := by
    have := h.1
    cases block <;> cases side <;> first | decide | contradiction
  exact ⟨.of face index, by simp [Slot.block, Slot.terminal, lt, found]⟩

/-- Ports of a wiring give steps on the grid, and the other way round. -/
theorem Slot.step_iff {x y : Slot} {u v : State} (same : x.block = y.block) :
    (∃ i j, blockAt i j = some x.block ∧ u = stateAt i j x.terminal ∧ v = stateAt i j y.terminal) ↔
      ∃ p : Point, p.Has x.block ∧ u = p.state x ∧ v = p.state y := by
  simp only [Point.blockAt_iff]
  constructor
  · rintro ⟨i, j, ⟨p, has, place⟩, rfl, rfl⟩
    exact ⟨p, has, p.stateAt_place has place, p.stateAt_place (same ▸ has) (same ▸ place)⟩
  · rintro ⟨p, has, rfl, rfl⟩
    exact ⟨_, _, ⟨p, has, rfl⟩, (p.stateAt_place has rfl).symm,
      (p.stateAt_place (same ▸ has) (same ▸ rfl)).symm⟩

theorem Maze.exists_wiring {maze : Maze} {n : Nat} (fits : maze.HasNterm n) (small : n ≤ 3) :
    ∃ w : Wiring n, w.Step = maze.Step := by
  refine ⟨⟨fun x y => x.block = y.block ∧ x.port y ∈ maze, fun h => ?_⟩, ?_⟩
  · exact ⟨h.1, (fits _ h.2).1.2, (fits _ h.2).2.2⟩
  ext u v
  constructor
  · rintro ⟨p, x, y, ⟨same, mem⟩, step⟩
    exact ⟨_, mem, (Slot.step_iff same).2 ⟨p, step⟩⟩
  · rintro ⟨⟨block, source, target⟩, mem, step⟩
    obtain ⟨x, rfl, rfl⟩ := (fits _ mem).1.slot (block := block) (terminal := source) small
    obtain ⟨y, same, rfl⟩ := (fits _ mem).2.slot (block := x.block) (terminal := target) small
    have ⟨p, step⟩ := (Slot.step_iff same.symm).1 step
    exact ⟨p, x, y, ⟨same.symm, mem⟩, step⟩

/-- A bound that every wiring obeys, and that some maze attains, is the maximum. -/
theorem maxMinPath_of_obeys {n L : Nat} (small : n ≤ 3) (all : ∀ w : Wiring n, w.Obeys L)
    (attained : ∃ maze : Maze, maze.HasNterm n ∧ maze.MinPath L) : MaxMinPath n L := by
  refine ⟨attained, fun maze length fits ⟨path, least⟩ => ?_⟩
  have ⟨w, same⟩ := maze.exists_wiring fits small
  simp only [Maze.HasPath, ← same] at path least
  have ⟨short, le, path⟩ := all w length path
  exact Nat.le_trans (least short path) le
