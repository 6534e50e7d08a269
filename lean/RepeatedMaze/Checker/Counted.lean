import RepeatedMaze.Checker.Node

/-!
# Counted leaves (Lemma 11)

The leaf gives a path of forced links. A maze of the node may need several ports for a link, but
they keep to the slots that can lie between its ends. If all those are few states, the maze is short.

A state is left out of the count only if an earlier visit is shown to have counted it.
-/

/-- The slots that a visit to a point adds to the count. -/
structure Visit where
  point : Point
  slots : Slots

namespace Visit

private def states (visits : List Visit) : List State :=
  visits.flatMap fun visit => (Slot.all.filter (· ∈ visit.slots)).map visit.point.state

/-- The visit's states, as slots of the point `p`. -/
@[inline] def seenFrom (visit : Visit) (p : Point) : Slots :=
  let ⟨q, s⟩ := visit
  if q.a = p.a then
    if q.b = p.b then s ∪ s.across .W .X ∪ s.across .X .W ∪ s.across .S .Y ∪ s.across .Y .S
    else if q.b = p.b + 1 then s.across .S .N
    else if q.b + 1 = p.b then s.across .N .S
    else ∅
  else if q.b = p.b then
    if q.a = p.a + 1 then s.across .W .E
    else if q.a + 1 = p.a then s.across .E .W
    else ∅
  else ∅

private theorem seenFrom_sound {visit : Visit} {p : Point} {x : Slot} (h : x ∈ visit.seenFrom p) :
    ∃ y ∈ visit.slots, visit.point.state y = p.state x := by
  obtain ⟨⟨a, b⟩, s⟩ := visit
  simp only [seenFrom] at h
  repeat' split at h
  all_goals simp only [Slots.mem_union, Slots.mem_across, Slots.not_mem_empty, or_assoc] at h
  · rcases h with h | h | h | h | h
    · exact ⟨x, h, by simp [*]⟩
    all_goals exact ⟨_, h.2, by simp [Point.state, x.index_lt, *]⟩
  all_goals exact ⟨_, h.2, by simp [Point.state, x.index_lt, *]⟩

def uncounted (p : Point) (slots : Slots) : List Visit → Slots
  | [] => slots
  | visit :: visits => uncounted p (slots \ visit.seenFrom p) visits

private theorem mem_uncounted {p : Point} {slots : Slots} {visits : List Visit} {x : Slot}
    (h : x ∈ slots) : x ∈ uncounted p slots visits ∨ p.state x ∈ states visits := by
  induction visits generalizing slots with
  | nil => exact .inl h
  | cons visit visits ih =>
    by_cases seen : x ∈ visit.seenFrom p
    · have ⟨y, mem, same⟩ := seenFrom_sound seen
      exact .inr (List.mem_append_left _ (same ▸ List.mem_map_of_mem (by simpa [y.mem_all])))
    · exact (ih (Slots.mem_sdiff.2 ⟨h, seen⟩)).imp_right (List.mem_append_right _)

end Visit

namespace Node

/-- The ends of a forced link, and its middles. `wired` is the closure of the forced ports. -/
def along (node : Node) (wired : Relation) (x y : Slot) : Slots :=
  let links := if wired.Has x y then wired else node.allowed
  {x} ∪ {y} ∪ links.row x ∩ links.sources {y}

variable {n L : Nat} {node : Node} {w : Wiring n} {x y : Slot} {p : Point}

private theorem Holds.reach_along {states : List State} (h : node.Holds w)
    (forced : node.forced.Has x y) (has : p.Has x.block)
    (counted : ∀ z ∈ node.along node.forcedPorts.closure x y, p.state z ∈ states) :
    Reach (Among states w.Step) (p.state x) (p.state y) := by
  unfold along at counted
  split at counted <;> rename_i wired
  · refine w.reach_among (Relation.reach_of_closure wired) h.forcedPorts has fun z first last => ?_
    have := Relation.closure_of_reach first; have := Relation.closure_of_reach last
    exact counted z (by simp; grind)
  · refine w.reach_among (h.forced forced) id has fun z first last => ?_
    have := h.allowed first; have := h.allowed last
    exact counted z (by simp; grind)

/-- How far a counted leaf has got: to the slot `slot` of the point `point`. -/
structure Trail (node : Node) (n : Nat) where
  point : Point
  slot : Slot
  visits : List Visit
  count : Nat
  count_eq : (Visit.states visits).length = count
  walks : ∀ w : Wiring n, node.Holds w →
    point.Has slot.block ∧ Reach (Among (Visit.states visits) w.Step) start (point.state slot)

namespace Trail

/-- The first link counts the start. -/
def first : Trail node n := ⟨.origin, .W0, [], 0, rfl, fun _ _ => ⟨trivial, .stay⟩⟩

/-- The same state, in the other block. -/
@[inline] def cross (trail : Trail node n) : Trail node n :=
  { trail with
    point := trail.point.beyond trail.slot.face
    slot := trail.point.facingSlot trail.slot
    walks w holds := ⟨Point.has_facing .., by rw [Point.state_facing]; exact (trail.walks w holds).2⟩ }

@[inline] def follow (trail : Trail node n) (wired : {r // r = node.forcedPorts.closure}) (y : Slot)
    (forced : node.forced.Has trail.slot y) : Trail node n :=
  let new := Visit.uncounted trail.point (node.along wired trail.slot y) trail.visits
  { trail with
    slot := y
    visits := ⟨trail.point, new⟩ :: trail.visits
    count := new.size + trail.count
    count_eq := by simp [← trail.count_eq, Visit.states, Slots.size_eq]
    walks w holds := by
      have ⟨has, walk⟩ := trail.walks w holds
      refine ⟨(holds.forced forced).fits.1 ▸ has, .trans (walk.mono ?_) (holds.reach_along forced has ?_)⟩
      · exact fun ⟨step, hu, hv⟩ => ⟨step, List.mem_append_right _ hu, List.mem_append_right _ hv⟩
      · refine fun z mem => (Visit.mem_uncounted (wired.2 ▸ mem)).elim (fun new => ?_) (List.mem_append_right _)
        exact List.mem_append_left _ (List.mem_map_of_mem (by simpa [z.mem_all])) }

theorem settles (trail : Trail node n) (arrives : trail.point.state trail.slot = goal)
    (few : trail.count ≤ L + 1) : node.Settled n L :=
  fun w holds => w.obeys_of_few_states (arrives ▸ (trail.walks w holds).2) (trail.count_eq ▸ few)

end Trail

end Node
