import RepeatedMaze.Checker.Flood

/-!
# Floods on any graph of cells

A cell waits in a queue whenever it has gained a slot that its edges have not yet passed on. So
when the queue is served, nothing more can be entered.
-/

/-- Leaving by the face `exit` enters the cell `target` by the face `entry`. -/
structure Edge (cells : Nat) where
  exit : Face
  target : Fin cells
  entry : Face
  deriving DecidableEq

structure Graph where
  cells : Nat
  origin : Fin cells
  edges : Vector (List (Edge cells)) cells

namespace Graph

-- All threads share a graph. `@&` borrows it, so that they do not fight over its reference counts.
variable (graph : @& Graph) (links : @& Relation)

abbrev hops : Hops (Fin graph.cells) :=
  fun cell exit target entry => ⟨exit, target, entry⟩ ∈ graph.edges[cell]

abbrev Entries := Vector Slots graph.cells

/-- Passes `exits` on along `edges`, and then serves the queue from its place `next` on. A cell
joins the queue only when it gains a slot, so the limit on `next` is never met. -/
def spread (exits : Slots) (edges : @& List (Edge graph.cells)) (queue : Array (Fin graph.cells))
    (next : Nat) (entered : graph.Entries) : Option graph.Entries :=
  match edges with
  | edge :: edges =>
    let old := entered[edge.target]
    let new := exits.across edge.exit edge.entry
    if (new \ old).nonempty then
      spread exits edges (queue.push edge.target) next (entered.set edge.target (old ∪ new))
    else spread exits edges queue next entered
  | [] =>
    if _ : next < queue.size then
      if next < 18 * graph.cells then
        spread (links.targets entered[queue[next]]) graph.edges[queue[next]] queue (next + 1) entered
      else none
    else entered
termination_by (18 * graph.cells - next, edges.length)

/-- The slots by which each cell is entered. -/
@[inline] def flood (d : Direction) : Option graph.Entries :=
  graph.spread (d.orient links) ∅ [] ((Array.emptyWithCapacity 64).push graph.origin) 0
    ((Vector.replicate graph.cells ∅).set graph.origin d.seed)

variable {graph links} {d : Direction} {result entered : graph.Entries}

private theorem mem_set {target cell : Fin graph.cells} {slots : Slots} {x : Slot} :
    x ∈ (entered.set target slots)[cell] ↔ if target = cell then x ∈ slots else x ∈ entered[cell] := by
  simp only [Fin.getElem_fin, Vector.getElem_set, Fin.val_inj]
  split <;> rfl

/-- Each cell waits, or each of its edges has passed on all its exits or is about to. -/
private theorem spread_complete {exits edges queue next}
    (run : graph.spread (d.orient links) exits edges queue next entered = some result)
    (seed : ∀ x ∈ d.seed, x ∈ entered[graph.origin]) (within : next ≤ queue.size)
    (served : ∀ cell ∉ queue.toList.drop next, ∀ edge ∈ graph.edges[cell],
      (∀ x ∈ ((d.orient links).targets entered[cell]).across edge.exit edge.entry, x ∈ entered[edge.target]) ∨
        edge ∈ edges ∧ exits = (d.orient links).targets entered[cell]) :
    ∀ cell x, graph.hops.Enters graph.origin links d cell x → x ∈ result[cell] := by
  fun_induction spread with
  | case1 exits _ _ entered edge _ old new _ ih =>
    have grows {cell : Fin graph.cells} {x} (h : x ∈ entered[cell]) :
        x ∈ (entered.set edge.target (old ∪ new))[cell] := by
      rw [mem_set]
      split
      · subst cell; exact Slots.mem_union.2 (.inl h)
      · exact h
    refine ih run (fun x mem => grows (seed x mem)) (by simp; omega) fun cell idle e mem => ?_
    rw [Array.toList_push, List.drop_append_of_le_length within, List.mem_append, not_or,
      List.mem_singleton] at idle
    rw [show (entered.set edge.target (old ∪ new))[cell] = entered[cell] from
      Vector.getElem_set_ne _ _ (Fin.val_ne_of_ne (Ne.symm idle.2))]
    rcases served cell idle.1 e mem with passed | ⟨_ | ⟨_, later⟩, same⟩
    · exact .inl fun x mem => grows (passed x mem)
    · refine .inl fun x mem => ?_
      rw [mem_set, if_pos rfl]
      exact Slots.mem_union.2 (.inr (same ▸ mem :))
    · exact .inr ⟨later, same⟩
  | case2 exits _ _ _ edge _ _ _ gain ih =>
    refine ih run seed within fun cell idle e mem => ?_
    rcases served cell idle e mem with passed | ⟨_ | ⟨_, later⟩, rfl⟩
    · exact .inl passed
    · exact .inl fun x mem => Decidable.by_contra fun absent =>
        gain (Slots.nonempty_iff.2 ⟨x, Slots.mem_sdiff.2 ⟨mem, absent⟩⟩)
    · exact .inr ⟨later, rfl⟩
  | case3 _ queue next _ waits _ ih =>
    refine ih run seed waits fun cell idle edge mem => ?_
    by_cases same : cell = queue[next]
    · subst cell; exact .inr ⟨mem, rfl⟩
    · refine .inl ((served cell ?_ edge mem).resolve_right nofun)
      rw [List.drop_eq_getElem_cons waits, List.mem_cons]
      exact not_or.2 ⟨same, idle⟩
  | case4 => cases run
  | case5 _ _ _ _ done =>
    cases run
    rw [List.drop_of_length_le (Nat.le_of_not_lt done)] at served
    intro cell x enters
    induction enters with
    | first mem => exact seed _ mem
    | @next cell x y _ _ _ link _ hop ih =>
      refine (served cell nofun _ hop).resolve_right nofun _ ?_
      simpa [y.index_lt] using ⟨x, ih, link⟩

theorem flood_complete (run : graph.flood links d = some result) {cell : Fin graph.cells} {x : Slot} :
    graph.hops.Enters graph.origin links d cell x → x ∈ result[cell] := by
  refine spread_complete run (by simp) (by simp) (fun cell idle => ?_) cell x
  have : graph.origin.val ≠ cell := by simpa [Fin.val_inj, eq_comm] using idle
  simp [this]

end Graph
