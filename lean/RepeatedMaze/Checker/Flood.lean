import RepeatedMaze.Checker.Relation
import RepeatedMaze.Theory.Alternating

/-!
# Floods

A flood follows alternating paths through a graph whose cells stand for points. It finds exactly
the entries that can be reached: fan leaves rely on its missing none, and near leaves and drops on
its inventing none.

A cell waits in a queue whenever it has gained an entry that its edges have not yet passed on.
-/

/-- A set of the points (a,b) with a and b below 4, as bit 4b + a. -/
abbrev Region := UInt16

/-- Leaving by the face `exit` enters the cell `target` by the face `entry`. -/
structure Edge (cells : Nat) where
  target : Fin cells
  exit : Face
  entry : Face
  /-- A flood takes the edge only if its region has these points. -/
  needs : Region := 0
  deriving DecidableEq

abbrev Edge.IsOpen {cells : Nat} (edge : Edge cells) (region : Region) : Prop :=
  edge.needs &&& ~~~region = 0

/-- The edge by which a face of a point is left, where `cellOf` says which cell a point lies in. -/
def Point.edge {cells : Nat} (cellOf : Point → Fin cells) (p : Point) (face : Face) : Edge cells :=
  { target := cellOf (p.beyond face), exit := face, entry := p.facing face }

/-- A backward flood begins at the goal, and follows the links turned round. -/
inductive Direction | forward | backward

namespace Direction

def source : Direction → State
  | forward => start
  | backward => goal

def opposite : Direction → Direction
  | forward => backward
  | backward => forward

/-- The two slots at the origin that are the source. -/
@[inline] def seed : Direction → Slots
  | forward => {.W0} ∪ {.X0}
  | backward => {.W1} ∪ {.X1}

theorem mem_seed {d : Direction} {x : Slot} : x ∈ d.seed ↔ Point.origin.state x = d.source := by
  cases d <;> revert x <;> decide +kernel

def orient (d : Direction) (r : Relation) (x y : Slot) : Prop :=
  match d with
  | forward => r.Has x y
  | backward => r.Has y x

def wiring {n : Nat} (w : Wiring n) : Direction → Wiring n
  | forward => w
  | backward => w.turned

@[inline] def exits (d : Direction) (r : Relation) (entries : Slots) : Slots :=
  match d with
  | forward => r.targets entries
  | backward => r.sources entries

@[simp] theorem mem_exits {d : Direction} {r : Relation} {entries : Slots} {y : Slot} :
    y ∈ d.exits r entries ↔ ∃ x ∈ entries, d.orient r x y := by
  cases d <;> simp [exits, orient]

end Direction

structure Graph where
  cells : Nat
  origin : Fin cells
  edges : Vector (List (Edge cells)) cells

namespace Graph

variable (graph : @& Graph) (region : Region) (links : @& Relation) (d : Direction)

/-- An alternating path from the source enters the cell by the slot. -/
inductive Enters : Fin graph.cells → Slot → Prop
  | first {x} : x ∈ d.seed → Enters graph.origin x
  | next {cell x y edge} : Enters cell x → d.orient links x y → edge ∈ graph.edges[cell] →
      edge.IsOpen region → edge.exit = y.face → Enters edge.target (.of edge.entry y.index)

abbrev Entries := Vector Slots graph.cells

/-- Passes `exits` on along `edges`, and then serves the queue from its place `next` on. A cell
joins the queue only when it gains a slot, so the limit on `next` is never met. -/
def spread (exits : Slots) (edges : @& List (Edge graph.cells)) (queue : Array (Fin graph.cells))
    (next : Nat) (entered : graph.Entries) : Option graph.Entries :=
  match edges with
  | edge :: edges =>
    let old := entered[edge.target]
    let new := exits.across edge.exit edge.entry
    if (new \ old).nonempty ∧ edge.IsOpen region then
      spread exits edges (queue.push edge.target) next (entered.set edge.target (old ∪ new))
    else spread exits edges queue next entered
  | [] =>
    if _ : next < queue.size then
      if next < 18 * graph.cells then
        spread (d.exits links entered[queue[next]]) graph.edges[queue[next]] queue (next + 1) entered
      else none
    else entered
termination_by (18 * graph.cells - next, edges.length)

/-- The slots by which each cell is entered. -/
@[inline] def flood : Option graph.Entries :=
  graph.spread region links d ∅ [] ((Array.emptyWithCapacity 64).push graph.origin) 0
    ((Vector.replicate graph.cells ∅).set graph.origin d.seed)

variable {graph region links d} {result entered : graph.Entries}

private theorem mem_set {target cell : Fin graph.cells} {slots : Slots} {x : Slot} :
    x ∈ (entered.set target slots)[cell] ↔ if target = cell then x ∈ slots else x ∈ entered[cell] := by
  simp only [Fin.getElem_fin, Vector.getElem_set, Fin.val_inj]
  split <;> rfl

private theorem spread_sound {exits edges queue next}
    (run : graph.spread region links d exits edges queue next entered = some result)
    (sound : ∀ cell, ∀ x ∈ entered[cell], graph.Enters region links d cell x)
    (passing : ∀ edge ∈ edges, edge.IsOpen region → ∀ x ∈ exits.across edge.exit edge.entry,
      graph.Enters region links d edge.target x) :
    ∀ cell, ∀ x ∈ result[cell], graph.Enters region links d cell x := by
  fun_induction spread with
  | case1 _ _ _ _ edge _ _ _ gain ih =>
    refine ih run (fun cell x mem => ?_) fun e mem => passing e (.tail _ mem)
    rw [mem_set] at mem
    split at mem
    · subst cell
      exact (Slots.mem_union.1 mem).elim (sound _ x) (passing edge (.head _) gain.2 x)
    · exact sound cell x mem
  | case2 _ _ _ _ _ _ _ _ _ ih => exact ih run sound fun e mem => passing e (.tail _ mem)
  | case3 _ _ _ _ _ _ ih =>
    refine ih run sound fun edge mem isOpen z hz => ?_
    rw [Slots.mem_across, Direction.mem_exits] at hz
    have ⟨face, x, hx, link⟩ := hz
    simpa only [Slot.index_of z.index_lt, ← face, z.of_face_index] using
      (sound _ x hx).next link mem isOpen (Slot.face_of z.index_lt).symm
  | case4 => cases run
  | case5 => cases run; exact sound

/-- Each cell waits, or each of its edges has passed on all its exits or is about to. -/
private theorem spread_complete {exits edges queue next}
    (run : graph.spread region links d exits edges queue next entered = some result)
    (seed : ∀ x ∈ d.seed, x ∈ entered[graph.origin]) (within : next ≤ queue.size)
    (served : ∀ cell ∉ queue.toList.drop next, ∀ edge ∈ graph.edges[cell], edge.IsOpen region →
      (∀ x ∈ (d.exits links entered[cell]).across edge.exit edge.entry, x ∈ entered[edge.target]) ∨
        edge ∈ edges ∧ exits = d.exits links entered[cell]) :
    ∀ cell x, graph.Enters region links d cell x → x ∈ result[cell] := by
  fun_induction spread with
  | case1 exits _ _ entered edge _ old new _ ih =>
    have grows {cell : Fin graph.cells} {x} (h : x ∈ entered[cell]) :
        x ∈ (entered.set edge.target (old ∪ new))[cell] := by
      rw [mem_set]
      split
      · subst cell; exact Slots.mem_union.2 (.inl h)
      · exact h
    refine ih run (fun x mem => grows (seed x mem)) (by simp; omega) fun cell idle e mem isOpen => ?_
    rw [Array.toList_push, List.drop_append_of_le_length within, List.mem_append, not_or,
      List.mem_singleton] at idle
    rw [show (entered.set edge.target (old ∪ new))[cell] = entered[cell] from
      Vector.getElem_set_ne _ _ (Fin.val_ne_of_ne (Ne.symm idle.2))]
    rcases served cell idle.1 e mem isOpen with passed | ⟨_ | ⟨_, later⟩, same⟩
    · exact .inl fun x mem => grows (passed x mem)
    · refine .inl fun x mem => ?_
      rw [mem_set, if_pos rfl]
      exact Slots.mem_union.2 (.inr (same ▸ mem :))
    · exact .inr ⟨later, same⟩
  | case2 exits _ _ _ edge _ _ _ gain ih =>
    refine ih run seed within fun cell idle e mem isOpen => ?_
    rcases served cell idle e mem isOpen with passed | ⟨_ | ⟨_, later⟩, rfl⟩
    · exact .inl passed
    · exact .inl fun x mem => Decidable.by_contra fun absent =>
        gain ⟨Slots.nonempty_iff.2 ⟨x, Slots.mem_sdiff.2 ⟨mem, absent⟩⟩, isOpen⟩
    · exact .inr ⟨later, rfl⟩
  | case3 _ queue next _ waits _ ih =>
    refine ih run seed waits fun cell idle edge mem isOpen => ?_
    by_cases same : cell = queue[next]
    · subst cell; exact .inr ⟨mem, rfl⟩
    · refine .inl ((served cell ?_ edge mem isOpen).resolve_right nofun)
      rw [List.drop_eq_getElem_cons waits, List.mem_cons]
      exact not_or.2 ⟨same, idle⟩
  | case4 => cases run
  | case5 _ _ _ _ done =>
    cases run
    rw [List.drop_of_length_le (Nat.le_of_not_lt done)] at served
    intro cell x enters
    induction enters with
    | first mem => exact seed _ mem
    | @next cell x y edge _ link mem isOpen exit ih =>
      refine (served cell nofun edge mem isOpen).resolve_right nofun _ ?_
      simpa [y.index_lt, exit] using ⟨x, ih, link⟩

theorem mem_flood (run : graph.flood region links d = some result) {cell : Fin graph.cells}
    {x : Slot} : x ∈ result[cell] ↔ graph.Enters region links d cell x := by
  refine ⟨spread_sound run (fun cell x mem => ?_) nofun cell x,
    spread_complete run (by simp) (by simp) (fun cell idle => ?_) cell x⟩
  · rw [mem_set] at mem
    split at mem
    · subst cell; exact .first mem
    · simp at mem
  · have : graph.origin.val ≠ cell := by simpa [Fin.val_inj, eq_comm] using idle
    simp [this]

end Graph
