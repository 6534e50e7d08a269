import RepeatedMaze.Checker.Slots
import RepeatedMaze.Theory.Reach

/-!
# Sets of links or ports

A relation is a row of targets for each slot. The rows are plain fields, so that a relation is one
small object and every operation compiles to straight code on words.
-/

structure Relation where
  (E0 E1 E2 W0 W1 W2 N0 N1 N2 S0 S1 S2 X0 X1 X2 Y0 Y1 Y2 : Slots)
  deriving DecidableEq

namespace Relation

@[inline] def row (r : Relation) : Slot → Slots
  | .E0 => r.E0 | .E1 => r.E1 | .E2 => r.E2 | .W0 => r.W0 | .W1 => r.W1 | .W2 => r.W2
  | .N0 => r.N0 | .N1 => r.N1 | .N2 => r.N2 | .S0 => r.S0 | .S1 => r.S1 | .S2 => r.S2
  | .X0 => r.X0 | .X1 => r.X1 | .X2 => r.X2 | .Y0 => r.Y0 | .Y1 => r.Y1 | .Y2 => r.Y2

@[inline] def ofRows (f : Slot → Slots) : Relation :=
  ⟨inline (f .E0), inline (f .E1), inline (f .E2), inline (f .W0), inline (f .W1), inline (f .W2),
   inline (f .N0), inline (f .N1), inline (f .N2), inline (f .S0), inline (f .S1), inline (f .S2),
   inline (f .X0), inline (f .X1), inline (f .X2), inline (f .Y0), inline (f .Y1), inline (f .Y2)⟩

def Has (r : Relation) (x y : Slot) : Prop := y ∈ r.row x

instance (r : Relation) (x y : Slot) : Decidable (r.Has x y) := by unfold Has; infer_instance

variable {r r' : Relation} {xs ys : Slots} {x y z : Slot}

@[simp] theorem mem_row : y ∈ r.row x ↔ r.Has x y := .rfl

@[simp] theorem has_ofRows {f : Slot → Slots} : (ofRows f).Has x y ↔ y ∈ f x := by cases x <;> rfl

def empty : Relation := ofRows fun _ => ∅

@[simp] theorem not_has_empty : ¬ empty.Has x y := by simp [empty]

def targets (r : Relation) (xs : Slots) : Slots := .union fun x => (r.row x).onlyIfMem x xs

@[simp] theorem mem_targets : y ∈ r.targets xs ↔ ∃ x ∈ xs, r.Has x y := by simp [targets, and_comm]

def sources (r : Relation) (ys : Slots) : Slots := .filter fun x => (r.row x ∩ ys).nonempty

@[simp] theorem mem_sources : x ∈ r.sources ys ↔ ∃ y ∈ ys, r.Has x y := by simp [sources, and_comm]

/-- Adds every pair of different slots from `xs` to `ys`. -/
def add (r : Relation) (xs ys : Slots) : Relation :=
  ofRows fun x => r.row x ∪ (ys \ {x}).onlyIfMem x xs

@[simp] theorem has_add : (r.add xs ys).Has x y ↔ r.Has x y ∨ x ∈ xs ∧ y ∈ ys ∧ x ≠ y := by
  simp [add]; grind

/-- Removes every pair from `xs` to `ys`. -/
def remove (r : Relation) (xs ys : Slots) : Relation := ofRows fun x => r.row x \ ys.onlyIfMem x xs

@[simp] theorem has_remove : (r.remove xs ys).Has x y ↔ r.Has x y ∧ ¬ (x ∈ xs ∧ y ∈ ys) := by
  simp [remove]; grind

/-- Turns round the pairs that lie within one block, and leaves out all others. -/
def turned (r : Relation) : Relation :=
  ofRows fun x => .union fun y => if x.face.sameBlock y.face then Slots.onlyIfMem {y} x (r.row y) else ∅

@[simp] theorem has_turned : r.turned.Has x y ↔ r.Has y x ∧ x.block = y.block := by
  simp [turned, apply_ite (y ∈ ·), Face.sameBlock_iff]; grind

def without (r r' : Relation) : Relation := ofRows fun x => r.row x \ r'.row x

@[simp] theorem has_without : (r.without r').Has x y ↔ r.Has x y ∧ ¬ r'.Has x y := by simp [without]

def nonempty (r : Relation) : Bool := (r.targets (~~~∅)).nonempty

@[simp] theorem nonempty_iff : r.nonempty ↔ ∃ x y, r.Has x y := by simp [nonempty]; grind

/-- Joins all that leads to `middle` with all that it leads to. -/
private def bridge (r : Relation) (middle : Slot) : Relation :=
  r.add (r.sources {middle}) (r.row middle)

/-- All pairs of different slots that a chain joins, by Warshall's algorithm. -/
def closure (r : Relation) : Relation := Slot.all.foldl bridge r

private theorem bridged (middles : List Slot) (r : Relation) :
    let closed := middles.foldr (fun middle r => r.bridge middle) r
    (∀ x y, r.Has x y → closed.Has x y) ∧ (∀ x y, closed.Has x y → Reach r.Has x y) ∧
      ∀ m ∈ middles, ∀ x y, closed.Has x m → closed.Has m y → x ≠ y → closed.Has x y := by
  induction middles with
  | nil => exact ⟨fun _ _ => id, fun _ _ => .single, nofun⟩
  | cons middle rest ih =>
    simp only [List.foldr_cons] at *
    generalize rest.foldr _ r = closed at *
    have ⟨holds, sound, transitive⟩ := ih
    simp only [bridge, has_add, mem_sources, Slots.mem_singleton, exists_eq_left, mem_row]
    refine ⟨by grind, by grind [Reach.trans], fun m mem x y => ?_⟩
    rcases List.mem_cons.1 mem with rfl | mem
    · grind
    · have := transitive m mem x y
      have := transitive m mem x middle
      have := transitive m mem middle y
      grind

theorem reach_of_closure (h : r.closure.Has x y) : Reach r.Has x y := by
  rw [closure, List.foldl_eq_foldr_reverse] at h
  exact (bridged _ r).2.1 x y h

theorem closure_of_reach (h : Reach r.Has x y) (ne : x ≠ y) : r.closure.Has x y := by
  have ⟨holds, _, transitive⟩ := bridged Slot.all.reverse r
  rw [closure, List.foldl_eq_foldr_reverse]
  induction h with
  | stay => contradiction
  | @next m y _ last ih =>
    by_cases same : x = m
    · exact same ▸ holds _ _ last
    · exact transitive m (by simp [Slot.mem_all]) x y (ih same) (holds _ _ last) ne

end Relation
