import RepeatedMaze.Checker.Relation
import RepeatedMaze.Theory.Alternating

/-!
# What a flood finds

A flood follows alternating paths through cells that stand for points. `Enters` says where it gets
to. Fan leaves rely on a flood's missing none of that, and near leaves and drops on its inventing
nothing. `Grid.lean` and `Graph.lean` compute floods.
-/

/-- A backward flood begins at the goal, and follows the links turned round. -/
inductive Direction | forward | backward

namespace Direction

def source : Direction → State
  | forward => start
  | backward => goal

@[inline] def opposite : Direction → Direction
  | forward => backward
  | backward => forward

/-- The two slots at the origin that are the source. -/
@[inline] def seed : Direction → Slots
  | forward => {.W0} ∪ {.X0}
  | backward => {.W1} ∪ {.X1}

theorem mem_seed {d : Direction} {x : Slot} : x ∈ d.seed ↔ Point.origin.state x = d.source := by
  cases d <;> revert x <;> decide +kernel

@[inline] def orient (links : Relation) : Direction → Relation
  | forward => links
  | backward => links.turned

def wiring {n : Nat} (w : Wiring n) : Direction → Wiring n
  | forward => w
  | backward => w.turned

end Direction

/-- `hops cell exit target entry`: leaving `cell` by the face `exit` can enter `target` by `entry`. -/
abbrev Hops (Cell : Type) := Cell → Face → Cell → Face → Prop

namespace Hops

variable {Cell : Type} (hops : Hops Cell) (origin : Cell)

/-- An alternating path from the source enters the cell by the slot. -/
inductive Enters (links : Relation) (d : Direction) : Cell → Slot → Prop
  | first {x} : x ∈ d.seed → Enters links d origin x
  | next {cell x y target entry} : Enters links d cell x → (d.orient links).Has x y → x.block = y.block →
      hops cell y.face target entry → Enters links d target (.of entry y.index)

/-- The whole quarter plane maps to the cells, and every step to a hop. -/
def Cover : Prop :=
  ∃ cellOf : Point → Cell, cellOf .origin = origin ∧ ∀ (p : Point) (face : Face), p.Has face.block →
    hops (cellOf p) face (cellOf (p.beyond face)) (p.facing face)

end Hops
