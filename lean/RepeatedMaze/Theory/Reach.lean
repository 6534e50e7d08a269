import Statement

/-!
# Chains of steps

`Reach` is a walk whose length does not matter. The one count behind every upper bound is here: a
walk that keeps to `k` states can do without coming back to any, and so in fewer than `k` steps.
-/

/-- Zero or more steps lead from `u` to a point. -/
inductive Reach {α : Type} (step : α → α → Prop) (u : α) : α → Prop
  | stay : Reach step u u
  | next {v w} : Reach step u v → step v w → Reach step u w

namespace Reach

variable {α β : Type} {step : α → α → Prop} {u v w : α}

theorem single (h : step u v) : Reach step u v := stay.next h

theorem trans (first : Reach step u v) (second : Reach step v w) : Reach step u w := by
  induction second with
  | stay => exact first
  | next _ last ih => exact ih.next last

theorem map {step' : β → β → Prop} (f : α → β) (h : Reach step u v)
    (each : ∀ {x y}, step x y → step' (f x) (f y)) : Reach step' (f u) (f v) := by
  induction h with
  | stay => exact stay
  | next _ last ih => exact ih.next (each last)

theorem mono {step' : α → α → Prop} (h : Reach step u v) (each : ∀ {x y}, step x y → step' x y) :
    Reach step' u v :=
  h.map id each

theorem reverse (h : Reach step u v) : Reach (fun x y => step y x) v u := by
  induction h with
  | stay => exact stay
  | next _ last ih => exact trans (single (step := fun x y => step y x) last) ih

end Reach

namespace Walk

variable {step step' : State → State → Prop} {u v w : State} {k : Nat}

theorem cons (first : step u v) (rest : Walk step v k w) : Walk step u (k + 1) w := by
  induction rest with
  | stay => exact stay.next first
  | next _ last ih => exact ih.next last

theorem map (f : State → State) (h : Walk step u k v)
    (each : ∀ {x y}, step x y → step' (f x) (f y)) : Walk step' (f u) k (f v) := by
  induction h with
  | stay => exact stay
  | next _ last ih => exact ih.next (each last)

theorem reverse (h : Walk step u k v) : Walk (fun x y => step y x) v k u := by
  induction h with
  | stay => exact stay
  | next _ last ih => exact cons last ih

end Walk

/-- The steps that begin and end in a list of states. -/
def Among (states : List State) (step : State → State → Prop) (u v : State) : Prop :=
  step u v ∧ u ∈ states ∧ v ∈ states

/-- A walk either avoids `z`, or ends there, or leaves it for the last time. -/
private theorem Reach.avoiding {states step u v} (h : Reach (Among states step) u v) (z : State) :
    v = z ∨ Reach (Among (states.erase z) step) u v ∧ u ≠ z ∨
      ∃ w ∈ states.erase z, step z w ∧ Reach (Among (states.erase z) step) w v := by
  induction h with
  | stay => by_cases u = z <;> simp [*, Reach.stay]
  | @next v w _ last ih =>
    by_cases hw : w = z
    · exact .inl hw
    have w_mem := (List.mem_erase_of_ne hw).2 last.2.2
    by_cases hv : v = z
    · exact .inr (.inr ⟨w, w_mem, hv ▸ last.1, .stay⟩)
    have last' : Among (states.erase z) step v w :=
      ⟨last.1, (List.mem_erase_of_ne hv).2 last.2.1, w_mem⟩
    grind [Reach.next]

/-- What can be reached among `k` states can be reached in fewer than `k` steps. -/
theorem Reach.short_walk {states step u v} (h : Reach (Among states step) u v) (hu : u ∈ states) :
    ∃ k < states.length, Walk step u k v := by
  have shorter : (states.erase u).length < states.length := by grind [List.length_pos_of_mem]
  rcases h.avoiding u with rfl | ⟨_, absurd⟩ | ⟨w, hw, first, rest⟩
  · exact ⟨0, by omega, .stay⟩
  · contradiction
  · have ⟨k, _, walk⟩ := rest.short_walk hw
    exact ⟨k + 1, by omega, walk.cons first⟩
termination_by states.length
