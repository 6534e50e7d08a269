import Statement

/-!
# The terminals of all blocks, numbered together

Up to nterm 3 the three types of block have 18 terminals, the *slots*, on six *faces*.

A *point* (a,b) stands for the normal block at (a+1, b+1), with the `nx` block west of it if a = 0
and the `ny` block south of it if b = 0. Every state is then a slot at a point in exactly two ways,
which *face* each other.
-/

/-- A side of a type of block: the four of `normal`, then `X` for the E side of `nx` and `Y` for the
N side of `ny`. -/
inductive Face | E | W | N | S | X | Y
  deriving DecidableEq

inductive Slot
  | E0 | E1 | E2 | W0 | W1 | W2 | N0 | N1 | N2 | S0 | S1 | S2 | X0 | X1 | X2 | Y0 | Y1 | Y2
  deriving DecidableEq

namespace Face

def all : List Face := [E, W, N, S, X, Y]

theorem mem_all (face : Face) : face ∈ all := by cases face <;> decide

instance {p : Face → Prop} [DecidablePred p] : Decidable (∀ face, p face) :=
  decidable_of_iff (∀ face ∈ all, p face) (by simp [mem_all])

def block : Face → Block
  | X => .nx
  | Y => .ny
  | _ => .normal

def side : Face → Side
  | E | X => .E
  | W => .W
  | N | Y => .N
  | S => .S

end Face

namespace Slot

def all : List Slot := [E0, E1, E2, W0, W1, W2, N0, N1, N2, S0, S1, S2, X0, X1, X2, Y0, Y1, Y2]

theorem mem_all (slot : Slot) : slot ∈ all := by cases slot <;> decide

instance {p : Slot → Prop} [DecidablePred p] : Decidable (∀ slot, p slot) :=
  decidable_of_iff (∀ slot ∈ all, p slot) (by simp [mem_all])

@[inline_if_reduce] def face : Slot → Face
  | E0 | E1 | E2 => .E
  | W0 | W1 | W2 => .W
  | N0 | N1 | N2 => .N
  | S0 | S1 | S2 => .S
  | X0 | X1 | X2 => .X
  | Y0 | Y1 | Y2 => .Y

def index (slot : Slot) : Nat := slot.ctorIdx % 3

/-- The slot of a face that has this index, which must be below 3. -/
def of (face : Face) (index : Nat) : Slot := .ofNat (3 * face.ctorIdx + index)

theorem index_lt (slot : Slot) : slot.index < 3 := Nat.mod_lt _ (by decide)

@[simp] theorem face_of : ∀ {face}, ∀ {index}, index < 3 → (of face index).face = face := by decide

@[simp] theorem index_of : ∀ {face}, ∀ {index}, index < 3 → (of face index).index = index := by
  decide

@[simp] theorem of_face_index : ∀ slot : Slot, of slot.face slot.index = slot := by decide

theorem eq_iff {x y : Slot} : x = y ↔ x.face = y.face ∧ x.index = y.index :=
  ⟨by rintro rfl; simp, fun h => by rw [← x.of_face_index, h.1, h.2, of_face_index]⟩

abbrev block (slot : Slot) : Block := slot.face.block

def terminal (slot : Slot) : Terminal := ⟨slot.face.side, slot.index⟩

end Slot

structure Point where
  a : Nat
  b : Nat
  deriving DecidableEq

namespace Point

def origin : Point := ⟨0, 0⟩

/-- The point has a block of this type. -/
def Has (p : Point) : Block → Prop
  | .normal => True
  | .nx => p.a = 0
  | .ny => p.b = 0

instance (p : Point) (block : Block) : Decidable (p.Has block) := by
  cases block <;> unfold Has <;> infer_instance

/-- The state of a slot at a point. -/
def state (p : Point) (slot : Slot) : State :=
  match slot.face with
  | .E => ⟨p.a + 1, p.b + 1, ⟨.E, slot.index⟩⟩
  | .W | .X => ⟨p.a, p.b + 1, ⟨.E, slot.index⟩⟩
  | .N => ⟨p.a + 1, p.b + 1, ⟨.N, slot.index⟩⟩
  | .S | .Y => ⟨p.a + 1, p.b, ⟨.N, slot.index⟩⟩

/-- The point of the block that lies beyond a face. -/
def beyond (p : Point) : Face → Point
  | .E => ⟨p.a + 1, p.b⟩
  | .W => ⟨p.a - 1, p.b⟩
  | .N => ⟨p.a, p.b + 1⟩
  | .S => ⟨p.a, p.b - 1⟩
  | .X | .Y => p

/-- The face of that block that touches it. -/
def facing (p : Point) : Face → Face
  | .E | .X => .W
  | .W => if p.a = 0 then .X else .E
  | .N | .Y => .S
  | .S => if p.b = 0 then .Y else .N

def facingSlot (p : Point) (slot : Slot) : Slot := .of (p.facing slot.face) slot.index

@[simp] theorem face_facingSlot (p : Point) (x : Slot) : (p.facingSlot x).face = p.facing x.face :=
  Slot.face_of x.index_lt

@[simp] theorem index_facingSlot (p : Point) (x : Slot) : (p.facingSlot x).index = x.index :=
  Slot.index_of x.index_lt

variable {p q : Point} {x y : Slot}

theorem has_facing (p : Point) (x : Slot) : (p.beyond x.face).Has (p.facingSlot x).block := by
  rw [Slot.block, face_facingSlot]
  cases x.face <;> grind [beyond, facing, Face.block, Has]

theorem state_facing (p : Point) (x : Slot) :
    (p.beyond x.face).state (p.facingSlot x) = p.state x := by
  simp only [state, face_facingSlot, index_facingSlot]
  cases _ : x.face <;> grind [beyond, facing]

/-- No third slot has the same state. -/
theorem same_state (hx : p.Has x.block) (hy : q.Has y.block) (same : p.state x = q.state y) :
    q = p ∧ y = x ∨ q = p.beyond x.face ∧ y = p.facingSlot x := by
  simp only [Slot.eq_iff, face_facingSlot, index_facingSlot, state, Slot.block] at *
  generalize x.face = f, y.face = g at *
  cases p; cases q
  cases f <;> cases g <;> simp [beyond, facing, Face.block, Has] at * <;> grind

end Point
