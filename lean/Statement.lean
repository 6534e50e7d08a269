/-!
# What `max_min_path(n) = L` means

These are the rules of `spec.md`. To believe a theorem about `MaxMinPath`, this is the only file of
the project that you need to read.

Three types of block tile a quarter plane without end. x grows to the east and y to the north.

     y
     2 | nx  normal  normal …
     1 | nx  normal  normal …
     0 |     ny      ny     …
       +---------------------- x
         0   1       2
-/

inductive Block | normal | nx | ny
  deriving DecidableEq

/-- The block at (x,y). There is none at (0,0). -/
def blockAt : Nat → Nat → Option Block
  | 0, 0 => none
  | 0, _ => some .nx
  | _, 0 => some .ny
  | _, _ => some .normal

inductive Side | E | W | N | S
  deriving DecidableEq

/-- `normal` has all four sides, `nx` only E, and `ny` only N. -/
def Block.HasSide : Block → Side → Prop
  | .normal, _ => True
  | .nx, side => side = .E
  | .ny, side => side = .N

/-- A point on a block's side, such as `E0` or `N3`. -/
structure Terminal where
  side : Side
  index : Nat
  deriving DecidableEq

/-- A one-way link between two terminals. Every block of its type has it. -/
structure Port where
  block : Block
  source : Terminal
  target : Terminal
  deriving DecidableEq

/-- The ports of all three types of block. Their order and repeats do not matter. -/
abbrev Maze := List Port

/-- The terminal exists in this type of block, if there are `n` terminals on a side. -/
def Block.HasTerminal (block : Block) (n : Nat) (terminal : Terminal) : Prop :=
  block.HasSide terminal.side ∧ terminal.index < n

/-- The maze needs no more than `n` terminals on a side. -/
def Maze.HasNterm (maze : Maze) (n : Nat) : Prop :=
  ∀ port ∈ maze, port.block.HasTerminal n port.source ∧ port.block.HasTerminal n port.target

/-- A terminal at a place, in its E or N form. -/
structure State where
  x : Nat
  y : Nat
  terminal : Terminal
  deriving DecidableEq

/-- Facing terminals are one state: `Wi` at (x,y) is `Ei` at (x−1,y), and `Si` at (x,y) is `Ni` at
(x,y−1). Only normal blocks have the sides W and S, so x and y are positive there. -/
def stateAt (x y : Nat) : Terminal → State
  | ⟨.W, i⟩ => ⟨x - 1, y, ⟨.E, i⟩⟩
  | ⟨.S, i⟩ => ⟨x, y - 1, ⟨.N, i⟩⟩
  | terminal => ⟨x, y, terminal⟩

def start : State := ⟨0, 1, ⟨.E, 0⟩⟩
def goal : State := ⟨0, 1, ⟨.E, 1⟩⟩

/-- A step takes one port of one block. -/
def Maze.Step (maze : Maze) (u v : State) : Prop :=
  ∃ port ∈ maze, ∃ x y,
    blockAt x y = some port.block ∧ u = stateAt x y port.source ∧ v = stateAt x y port.target

/-- `Walk step u k v`: exactly `k` steps lead from `u` to `v`. -/
inductive Walk (step : State → State → Prop) (u : State) : Nat → State → Prop
  | stay : Walk step u 0 u
  | next {k v w} : Walk step u k v → step v w → Walk step u (k + 1) w

/-- A path is a walk from the start to the goal. Its length is the number of ports taken. -/
def Maze.HasPath (maze : Maze) (length : Nat) : Prop :=
  Walk maze.Step start length goal

/-- `min_path(maze) = length`: the maze has a path of this length, and no shorter one. -/
def Maze.MinPath (maze : Maze) (length : Nat) : Prop :=
  maze.HasPath length ∧ ∀ other, maze.HasPath other → length ≤ other

/-- `max_min_path(n) = L`: some maze of nterm `n` has a shortest path of exactly `L` steps, and
none has a longer shortest path. -/
def MaxMinPath (n L : Nat) : Prop :=
  (∃ maze : Maze, maze.HasNterm n ∧ maze.MinPath L) ∧
  ∀ (maze : Maze) (length : Nat), maze.HasNterm n → maze.MinPath length → length ≤ L
