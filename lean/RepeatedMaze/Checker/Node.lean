import RepeatedMaze.Checker.Relation
import RepeatedMaze.Theory.Wiring

/-!
# Nodes, and the operations that make children (Lemma 7)

A node is a set of mazes. Each operation here keeps in it every maze that meets the operation's
condition, which is all that soundness needs.

`docs/proofs.md` narrows the allowed links afresh after each change. They were narrow before it, so
only the links that the change touches can go, and those are a few products of two sets.
-/

structure Node where
  forced : Relation
  allowed : Relation
  forcedPorts : Relation
  bannedPorts : Relation
  deriving DecidableEq

namespace Node

variable {n : Nat}

/-- The maze lies in the node. -/
structure Holds (node : Node) (w : Wiring n) : Prop where
  forced : ∀ {x y}, node.forced.Has x y → w.Link x y
  allowed : ∀ {x y}, w.Link x y → x ≠ y → node.allowed.Has x y
  forcedPorts : ∀ {x y}, node.forcedPorts.Has x y → w.Port x y
  bannedPorts : ∀ {x y}, w.Port x y → ¬ node.bannedPorts.Has x y

/-- The node holds no witness: no maze of nterm `n` whose shortest path is longer than `L`. -/
def Settled (node : Node) (n L : Nat) : Prop := ∀ w : Wiring n, node.Holds w → w.Obeys L

theorem Settled.mono {node : Node} {L L' : Nat} (h : node.Settled n L) (le : L ≤ L') :
    node.Settled n L' := fun w holds length path =>
  have ⟨short, bound, path⟩ := h w holds length path
  ⟨short, Nat.le_trans bound le, path⟩

def slotsOf (n : Nat) (block : Block) : Slots := .filter fun x => x.block = block ∧ x.index < n

def root (n : Nat) : Node where
  forced := .empty
  allowed := [.normal, .nx, .ny].foldl (init := .empty) fun links block =>
    links.add (slotsOf n block) (slotsOf n block)
  forcedPorts := .empty
  bannedPorts := .empty

theorem root_holds (w : Wiring n) : (root n).Holds w where
  forced := by simp [root]
  allowed {_ y} link ne := by have := link.fits; cases _ : y.block <;> simp_all [root, slotsOf]
  forcedPorts := by simp [root]
  bannedPorts := by simp [root]

variable {node : Node} {w : Wiring n} {x y : Slot} {xs ys : Slots}

/-- These slots, and all to which they have a forced link. -/
@[inline] def after (node : Node) (xs : Slots) : Slots := xs ∪ node.forced.targets xs

/-- These slots, and all that have a forced link to them. -/
@[inline] def before (node : Node) (ys : Slots) : Slots := ys ∪ node.forced.sources ys

theorem Holds.after (h : node.Holds w) (mem : y ∈ node.after xs) : ∃ x ∈ xs, w.Link x y := by
  simp only [Node.after, Slots.mem_union, Relation.mem_targets] at mem
  grind [Reach.stay, h.forced]

theorem Holds.before (h : node.Holds w) (mem : x ∈ node.before ys) : ∃ y ∈ ys, w.Link x y := by
  simp only [Node.before, Slots.mem_union, Relation.mem_sources] at mem
  grind [Reach.stay, h.forced]

/-- Drops the links from `xs` to `ys`, and narrows. -/
def drop (node : Node) (xs ys : Slots) : Node :=
  { node with allowed := node.allowed.remove (node.after xs) (node.before ys) }

theorem Holds.drop (h : node.Holds w) (lacks : ∀ x ∈ xs, ∀ y ∈ ys, ¬ w.Link x y) :
    (node.drop xs ys).Holds w :=
  { h with
    allowed := fun link ne => Relation.has_remove.2 ⟨h.allowed link ne, fun ⟨hx, hy⟩ =>
      have ⟨u, hu, first⟩ := h.after hx
      have ⟨v, hv, last⟩ := h.before hy
      lacks u hu v hv (first.trans (link.trans last))⟩ }

/-- Forces the link x⇒y, and narrows. What `x` cannot reach, nothing after `y` can; and what cannot
reach `y` can reach nothing before `x`. -/
def force (node : Node) (x y : Slot) : Node :=
  let heads := node.before {x}
  let tails := node.after {y}
  { node with
    forced := node.forced.add heads tails
    allowed := node.allowed
      |>.remove tails (~~~(node.allowed.row x ∪ {x}))
      |>.remove (~~~(node.allowed.sources {y} ∪ {y})) heads }

theorem Holds.force (h : node.Holds w) (link : w.Link x y) : (node.force x y).Holds w := by
  have heads {u} (mem : u ∈ node.before {x}) : w.Link u y := by
    have := h.before mem; simp at this; exact this.trans link
  have tails {v} (mem : v ∈ node.after {y}) : w.Link y v := by simpa using h.after mem
  refine { h with forced := fun {u v} has => ?_, allowed := fun {u v} between ne => ?_ }
  · rcases Relation.has_add.1 has with old | ⟨hu, hv, _⟩
    · exact h.forced old
    · exact (heads hu).trans (tails hv)
  · have := fun hu => h.allowed ((link.trans (tails hu)).trans between)
    have := fun hv => h.allowed (between.trans (heads hv))
    have := h.allowed between ne
    simp [Node.force]
    grind

/-- A maze's links are chains of its ports, which are allowed links and not banned. The loop is cut
off after as many rounds as there are links. -/
def rewire (node : Node) (rounds : Nat := 18 * 18) : Node :=
  match rounds with
  | 0 => node
  | rounds + 1 =>
    let unwired := node.allowed.without (node.allowed.without node.bannedPorts).closure
    if unwired.nonempty then
      rewire (Slot.all.foldl (fun node x => node.drop {x} (unwired.row x \ {x})) node) rounds
    else node

theorem Holds.wired (h : node.Holds w) (link : w.Link x y) :
    Reach (node.allowed.without node.bannedPorts).Has x y := by
  induction link with
  | stay => exact .stay
  | @next z y _ port ih =>
    by_cases same : z = y
    · exact same ▸ ih
    · exact ih.next (Relation.has_without.2 ⟨h.allowed (.single port) same, h.bannedPorts port⟩)

theorem Holds.rewire {rounds : Nat} (h : node.Holds w) : (node.rewire rounds).Holds w := by
  fun_induction Node.rewire node rounds with
  | case1 | case3 => exact h
  | case2 node _ unwired _ ih =>
    refine ih (List.foldlRecOn (motive := (Holds · w)) _ _ h fun _ holds x _ => holds.drop ?_)
    have := fun y (link : w.Link x y) => Relation.closure_of_reach (h.wired link)
    simp [unwired]
    grind

end Node
