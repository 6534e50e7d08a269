import RepeatedMaze.Theory.Slot

/-!
# Sets of slots, as machine words

Each operation is tied once to what it means for membership, and nothing else looks at bits. The
14 spare bits may hold anything.
-/

@[inline] def Slot.bit : Slot → UInt32
  | E0 => 0 | E1 => 1 | E2 => 2 | W0 => 3 | W1 => 4 | W2 => 5 | N0 => 6 | N1 => 7 | N2 => 8
  | S0 => 9 | S1 => 10 | S2 => 11 | X0 => 12 | X1 => 13 | X2 => 14 | Y0 => 15 | Y1 => 16 | Y2 => 17

@[inline] def Face.firstBit : Face → UInt32
  | E => 0 | W => 3 | N => 6 | S => 9 | X => 12 | Y => 15

/-- Combines the values of all slots, written out so that it compiles to straight code. -/
@[inline] def Slot.combine {α : Type} (op : α → α → α) (f : Slot → α) : α :=
  let three x y z := op (inline (f x)) (op (inline (f y)) (inline (f z)))
  op (inline (three E0 E1 E2)) <| op (inline (three W0 W1 W2)) <| op (inline (three N0 N1 N2)) <|
    op (inline (three S0 S1 S2)) <| op (inline (three X0 X1 X2)) (inline (three Y0 Y1 Y2))

theorem Slot.combine_iff {α : Type} {op : α → α → α} {f : Slot → α} {p : α → Prop}
    (either : ∀ a b, p (op a b) ↔ p a ∨ p b) : p (combine op f) ↔ ∃ x, p (f x) := by
  have : (∃ x, p (f x)) ↔ ∃ x ∈ all, p (f x) := by simp [mem_all]
  simp [this, combine, all, either, or_assoc]

/-- Compares blocks in a way that the compiler works out for known faces. -/
@[inline] def Face.sameBlock : Face → Face → Bool
  | X, X | Y, Y => true
  | X, _ | Y, _ | _, X | _, Y => false
  | _, _ => true

theorem Face.sameBlock_iff : ∀ {f g : Face}, f.sameBlock g ↔ f.block = g.block := by decide

structure Slots where
  bits : UInt32
  deriving DecidableEq

namespace Slots

instance : Membership Slot Slots := ⟨fun s x => s.bits.toBitVec.getLsbD x.ctorIdx⟩
instance : EmptyCollection Slots := ⟨⟨0⟩⟩
@[inline] instance : Singleton Slot Slots := ⟨fun x => ⟨1 <<< x.bit⟩⟩
@[inline] instance : Union Slots := ⟨fun s t => ⟨s.bits ||| t.bits⟩⟩
@[inline] instance : Inter Slots := ⟨fun s t => ⟨s.bits &&& t.bits⟩⟩
@[inline] instance : Complement Slots := ⟨fun s => ⟨~~~s.bits⟩⟩
@[inline] instance : SDiff Slots := ⟨fun s t => s ∩ ~~~t⟩

variable {s t : Slots} {x y : Slot}

private theorem mem_iff : x ∈ s ↔ s.bits.toBitVec.getLsbD x.ctorIdx := .rfl

private theorem ctorIdx_lt : ∀ x : Slot, x.ctorIdx < 32 := by decide

@[simp] theorem not_mem_empty : x ∉ (∅ : Slots) := by
  cases x <;> exact Bool.false_ne_true

@[simp] theorem mem_singleton : y ∈ ({x} : Slots) ↔ y = x := by
  simp only [mem_iff]; revert x y; decide +kernel

@[simp] theorem mem_union : x ∈ s ∪ t ↔ x ∈ s ∨ x ∈ t := by simp [mem_iff, Union.union]

@[simp] theorem mem_inter : x ∈ s ∩ t ↔ x ∈ s ∧ x ∈ t := by simp [mem_iff, Inter.inter]

@[simp] theorem mem_compl : x ∈ ~~~s ↔ x ∉ s := by
  show (~~~s.bits).toBitVec.getLsbD _ ↔ _
  simp [mem_iff, ctorIdx_lt]

@[simp] theorem mem_sdiff : x ∈ s \ t ↔ x ∈ s ∧ x ∉ t := by simp [SDiff.sdiff]

/-- 1 if the slot is in the set, and otherwise 0. -/
@[inline] def digit (s : Slots) (x : Slot) : UInt32 := s.bits >>> x.bit &&& 1

private theorem digit_bit : s.digit x = if s.bits.toBitVec.getLsbD x.ctorIdx then 1 else 0 := by
  have shift : (x.bit.toBitVec % 32).toNat = x.ctorIdx := by revert x; decide
  apply UInt32.toBitVec_inj.1
  simp only [digit, UInt32.toBitVec_and, UInt32.toBitVec_shiftRight, BitVec.ushiftRight_eq', shift]
  ext i
  split <;> by_cases i = 0 <;> simp_all

@[inline] instance : Decidable (x ∈ s) :=
  decidable_of_iff (s.digit x ≠ 0) (by rw [digit_bit, mem_iff]; split <;> simp [*])

theorem digit_eq : s.digit x = if x ∈ s then 1 else 0 := by simp only [digit_bit, mem_iff]

/-- `t` if `x ∈ s`, and otherwise nothing. It has no branch that the processor must guess. -/
@[inline] def onlyIfMem (t : Slots) (x : Slot) (s : Slots) : Slots := t ∩ ⟨0 - s.digit x⟩

@[simp] theorem mem_onlyIfMem : y ∈ t.onlyIfMem x s ↔ y ∈ t ∧ x ∈ s := by
  rw [onlyIfMem, mem_inter, digit_bit, mem_iff (s := s)]
  split <;> simp only [*] <;> refine and_congr_right fun _ => ?_ <;> cases y <;> decide

@[inline] def nonempty (s : Slots) : Bool := s.bits &&& 0x3ffff != 0

@[simp] theorem nonempty_iff : s.nonempty ↔ ∃ x, x ∈ s := by
  have slots : ∀ i < 32, (0x3ffff#32).getLsbD i ↔ ∃ x ∈ Slot.all, x.ctorIdx = i := by decide
  simp only [nonempty, bne_iff_ne, ne_eq, ← UInt32.toBitVec_inj, BitVec.eq_of_getLsbD_eq_iff]
  simp [-BitVec.getLsbD_eq_getElem, mem_iff]
  grind [Slot.mem_all, ctorIdx_lt]

/-- The slots of one face, moved to another. -/
@[inline] def across (s : Slots) (exit entry : Face) : Slots :=
  ⟨(s.bits >>> exit.firstBit &&& 7) <<< entry.firstBit⟩

@[simp] theorem mem_across {exit entry : Face} :
    x ∈ s.across exit entry ↔ x.face = entry ∧ .of exit x.index ∈ s := by
  have shift : ∀ face : Face, (face.firstBit.toBitVec % 32).toNat = 3 * face.ctorIdx := by decide
  have same_face : ∀ x : Slot, ∀ entry : Face, x.face = entry ↔
      ¬ x.ctorIdx < 3 * entry.ctorIdx ∧ (7#32).getLsbD (x.ctorIdx - 3 * entry.ctorIdx) := by decide
  have moved : ∀ x : Slot, ∀ exit : Face, (Slot.of exit x.index).ctorIdx =
      3 * exit.ctorIdx + (x.ctorIdx - 3 * x.face.ctorIdx) := by decide
  simp only [mem_iff, across, UInt32.toBitVec_shiftLeft, UInt32.toBitVec_and, BitVec.shiftLeft_eq',
    UInt32.toBitVec_shiftRight, BitVec.ushiftRight_eq', shift, BitVec.getLsbD_shiftLeft,
    BitVec.getLsbD_and, BitVec.getLsbD_ushiftRight, moved, ctorIdx_lt, UInt32.toBitVec_ofNat]
  have := same_face x entry
  grind

@[inline] def union (f : Slot → Slots) : Slots := Slot.combine (· ∪ ·) f

@[simp] theorem mem_union_over {f : Slot → Slots} : y ∈ union f ↔ ∃ x, y ∈ f x :=
  Slot.combine_iff (p := (y ∈ ·)) fun _ _ => mem_union

@[inline] def filter (p : Slot → Bool) : Slots := union fun x => ⟨(inline (p x)).toUInt32 <<< x.bit⟩

@[simp] theorem mem_filter {p : Slot → Bool} : y ∈ filter p ↔ p y := by
  have : ∀ (b : Bool) (x y : Slot), y ∈ (⟨b.toUInt32 <<< x.bit⟩ : Slots) ↔ x = y ∧ b := by
    decide +kernel
  simp [filter, this]

def size (s : Slots) : Nat := Slot.combine (· + ·) fun x => (s.digit x).toNat

theorem size_eq : s.size = (Slot.all.filter (· ∈ s)).length := by
  have count (x : Slot) : (s.digit x).toNat = if x ∈ s then 1 else 0 := by
    rw [digit_eq]; split <;> rfl
  simp only [size, Slot.combine, inline, count, ← List.countP_eq_length_filter, Slot.all, List.countP_cons,
    List.countP_nil, decide_eq_true_eq]
  ac_rfl

end Slots
