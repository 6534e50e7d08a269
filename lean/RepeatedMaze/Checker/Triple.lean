/-!
# Three sets of 16 cells in one word

Bit 16i + c of a word says whether its set i has the cell c. As in `Slots.lean`, each operation is
tied once to what it means, and the spare bits may hold anything.
-/

/-- A set of the cells (a,b) with a and b below 4, as bit 4b + a. -/
abbrev Cells := UInt16

@[inline] def Cells.has (cells : Cells) (cell : Fin 16) : Bool := cells >>> cell.val.toUInt16 &&& 1 != 0

abbrev Triple := UInt64

private theorem UInt16.bit_ne_zero (word : UInt16) : (word &&& 1 != 0) = word.toBitVec.getLsbD 0 := by
  rw [Bool.eq_iff_iff, bne_iff_ne, ne_eq, ← UInt16.toNat_inj]
  simp [BitVec.getLsbD, Nat.and_one_is_mod]

private theorem Cells.has_eq {cells : Cells} {cell : Fin 16} : cells.has cell = cells.toBitVec.getLsbD cell := by
  have shift : ∀ cell : Fin 16, (cell.val.toUInt16.toBitVec % 16).toNat = cell := by decide
  simp only [has, UInt16.bit_ne_zero, UInt16.toBitVec_shiftRight, BitVec.ushiftRight_eq', shift,
    BitVec.getLsbD_ushiftRight, Nat.add_zero]

@[simp] theorem Cells.has_and {s t : Cells} {cell : Fin 16} : (s &&& t).has cell = (s.has cell && t.has cell) := by
  simp only [has_eq, UInt16.toBitVec_and, BitVec.getLsbD_and]

@[simp] theorem Cells.has_or {s t : Cells} {cell : Fin 16} : (s ||| t).has cell = (s.has cell || t.has cell) := by
  simp only [has_eq, UInt16.toBitVec_or, BitVec.getLsbD_or]

@[simp] theorem Cells.has_zero : ∀ {cell : Fin 16}, Cells.has 0 cell = false := by decide

namespace Triple

def Has (word : Triple) (index : Nat) (cell : Fin 16) : Prop := word.toBitVec.getLsbD (16 * index + cell)

instance (word : Triple) (index : Nat) (cell : Fin 16) : Decidable (word.Has index cell) := by
  unfold Has; infer_instance

variable {word other : Triple} {cells : Cells} {index : Nat} {cell : Fin 16}

@[simp] theorem not_has_zero : ¬ Has 0 index cell := by simp [Has]

@[simp] theorem has_or : (word ||| other).Has index cell ↔ word.Has index cell ∨ other.Has index cell := by
  simp [Has]

@[simp] theorem has_and : (word &&& other).Has index cell ↔ word.Has index cell ∧ other.Has index cell := by
  simp [Has]

@[inline] def get (word : Triple) (index : UInt64) : Cells := (word >>> (16 * index)).toUInt16

theorem has_get (small : index < 3) : (word.get index.toUInt64).has cell ↔ word.Has index cell := by
  have shift : ∀ index < 3, ((16 * Nat.toUInt64 index).toBitVec % 64).toNat = 16 * index := by decide
  simp only [get, Cells.has_eq, Has, UInt64.toBitVec_toUInt16, BitVec.getLsbD_setWidth, cell.2,
    UInt64.toBitVec_shiftRight, BitVec.ushiftRight_eq', shift index small, BitVec.getLsbD_ushiftRight,
    decide_true, Bool.true_and]

/-- The same set three times. -/
@[inline] def thrice (cells : Cells) : Triple := cells.toUInt64 * 0x100010001

theorem has_thrice (small : index < 3) : (thrice cells).Has index cell ↔ cells.has cell := by
  have lt : cells.toNat < 2 ^ 16 := cells.toNat_lt
  have digits : (thrice cells).toNat = 2 ^ 16 * (2 ^ 16 * cells.toNat + cells.toNat) + cells.toNat := by
    simp [thrice]; omega
  simp only [Has, Cells.has_eq, BitVec.getLsbD, UInt64.toNat_toBitVec, UInt16.toNat_toBitVec, digits,
    Nat.testBit_two_pow_mul_add _ lt]
  repeat' split
  all_goals exact Eq.to_iff (by congr 2; omega)

/-- Each set is full or empty, as its digit is 1 or 0. -/
@[inline] def ofDigits (first second third : UInt32) : Triple :=
  (first.toUInt64 ||| second.toUInt64 <<< 16 ||| third.toUInt64 <<< 32) * 0xffff

theorem has_ofDigits (p : Nat → Prop) [DecidablePred p] (small : index < 3) :
    (ofDigits (if p 0 then 1 else 0) (if p 1 then 1 else 0) (if p 2 then 1 else 0)).Has index cell ↔ p index := by
  obtain rfl | rfl | rfl : index = 0 ∨ index = 1 ∨ index = 2 := by omega
  all_goals by_cases h₀ : p 0 <;> by_cases h₁ : p 1 <;> by_cases h₂ : p 2 <;>
    simp only [h₀, h₁, h₂, if_true, if_false] <;> revert cell <;> decide +kernel

/-- Moves the cells up by `stride`, and keeps those that land in `targets`. -/
@[inline] def up (word : Triple) (stride : UInt16) (targets : Cells) : Triple :=
  word <<< stride.toUInt64 &&& thrice (targets &&& 0xffff <<< stride)

@[inline] def down (word : Triple) (stride : UInt16) (targets : Cells) : Triple :=
  word >>> stride.toUInt64 &&& thrice (targets &&& 0xffff >>> stride)

variable {stride : UInt16}

theorem has_up (small : index < 3) (short : stride ∈ [1, 4]) : (word.up stride cells).Has index cell ↔
    ∃ source : Fin 16, word.Has index source ∧ cells.has cell ∧ cell.val = source + stride.toNat := by
  have ⟨shift, room⟩ : (stride.toUInt64.toBitVec % 64).toNat = stride.toNat ∧
      (Cells.has (0xffff <<< stride) cell ↔ stride.toNat ≤ cell) := by revert cell; revert stride; decide +kernel
  simp only [up, has_and, has_thrice small, Cells.has_and, Bool.and_eq_true, room]
  simp only [Has, UInt64.toBitVec_shiftLeft, BitVec.shiftLeft_eq', shift, BitVec.getLsbD_shiftLeft,
    Bool.and_eq_true, Bool.not_eq_true', decide_eq_true_eq, decide_eq_false_iff_not]
  constructor
  · rintro ⟨⟨_, bit⟩, target, le⟩
    exact ⟨⟨cell - stride.toNat, by omega⟩, Nat.add_sub_assoc le _ ▸ bit, target, by simp [le]⟩
  · rintro ⟨source, bit, target, moved⟩
    exact ⟨⟨by omega, by rwa [moved, ← Nat.add_assoc, Nat.add_sub_cancel]⟩, target, by omega⟩

theorem has_down (small : index < 3) (short : stride ∈ [1, 4]) : (word.down stride cells).Has index cell ↔
    ∃ source : Fin 16, word.Has index source ∧ cells.has cell ∧ source.val = cell + stride.toNat := by
  have ⟨shift, room⟩ : (stride.toUInt64.toBitVec % 64).toNat = stride.toNat ∧
      (Cells.has (0xffff >>> stride) cell ↔ cell + stride.toNat < 16) := by revert cell; revert stride; decide +kernel
  simp only [down, has_and, has_thrice small, Cells.has_and, Bool.and_eq_true, room]
  simp only [Has, UInt64.toBitVec_shiftRight, BitVec.ushiftRight_eq', shift, BitVec.getLsbD_ushiftRight,
    Nat.add_comm stride.toNat, Nat.add_assoc]
  exact ⟨fun ⟨bit, target, lt⟩ => ⟨⟨_, lt⟩, bit, target, rfl⟩,
    fun ⟨source, bit, target, moved⟩ => moved ▸ ⟨bit, target, source.2⟩⟩

end Triple
