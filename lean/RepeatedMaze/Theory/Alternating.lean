import RepeatedMaze.Theory.Wiring

/-!
# Alternating paths (Lemma 6)

A path enters a block by one slot, leaves it by another, and so enters the block that faces that
one. Each visit takes a single link, which is why the allowed links of a node need not be
transitive.

A walk that is not shortest may also leave a block where it came in. It is then back in the block
before, whose link it just prolongs. So the invariant speaks of both blocks at a state.
-/

namespace Wiring

/-- An alternating path from the state `source` enters a block of the point `p` by the slot `x`. -/
inductive Enters {n : Nat} (w : Wiring n) (source : State) : Point → Slot → Prop
  | first {p x} : p.Has x.block → p.state x = source → Enters w source p x
  | next {p x y} : Enters w source p x → w.Link x y → x ≠ y →
      Enters w source (p.beyond y.face) (p.facingSlot y)

variable {n : Nat} {w : Wiring n} {source u : State} {p : Point} {x y : Slot}

theorem Enters.has (h : w.Enters source p x) : p.Has x.block := by
  cases h with
  | first has => exact has
  | next => exact Point.has_facing ..

/-- Both blocks at the state are entered, by slots that are linked to it. -/
private def Covered (w : Wiring n) (source u : State) : Prop :=
  ∀ (p : Point) (y : Slot), p.Has y.block → p.state y = u → ∃ x, w.Enters source p x ∧ w.Link x y

private theorem covered_source : Covered w source source :=
  fun _ y has state => ⟨y, .first has state, .stay⟩

private theorem Enters.covered_exit (h : w.Enters source p x) (link : w.Link x y) (ne : x ≠ y) :
    Covered w source (p.state y) := by
  intro q z has same
  rcases Point.same_state (link.fits.1 ▸ h.has) has same.symm with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩
  · exact ⟨x, h, link⟩
  · exact ⟨_, h.next link ne, .stay⟩

private theorem Enters.covered_entry (h : w.Enters source p x) : Covered w source (p.state x) := by
  cases h with
  | first _ state => exact state ▸ covered_source
  | next before link ne =>
    rw [Point.state_facing]
    exact before.covered_exit link ne

private theorem covered_of_walk {k : Nat} (walk : Walk w.Step source k u) : Covered w source u := by
  induction walk with
  | stay => exact covered_source
  | next _ last ih =>
    obtain ⟨p, y, z, port, has, rfl, rfl⟩ := last
    have ⟨x, enters, link⟩ := ih p y has rfl
    by_cases same : x = z
    · exact same ▸ enters.covered_entry
    · exact enters.covered_exit (link.next port) same

/-- Lemma 6: wherever a walk gets to, an alternating path enters one of the two blocks there. -/
theorem enters_of_walk {k : Nat} (walk : Walk w.Step source k (p.state y)) (has : p.Has y.block) :
    w.Enters source p y ∨ w.Enters source (p.beyond y.face) (p.facingSlot y) := by
  have ⟨x, enters, link⟩ := covered_of_walk walk p y has rfl
  by_cases same : x = y
  · exact .inl (same ▸ enters)
  · exact .inr (enters.next link same)

end Wiring
