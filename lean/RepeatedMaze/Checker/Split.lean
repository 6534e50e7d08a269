import RepeatedMaze.Checker.Node
import RepeatedMaze.Theory.Symmetry

/-!
# Splits (Lemma 8)

A maze has a link or a port, or lacks it. A maze that has the image of a link under a symmetry of
the node is as long as another maze of the node that has the link itself. So the child without the
link may go without those images too.
-/

namespace Node

variable {n L : Nat} {node : Node} {w : Wiring n} {x y : Slot}

def FixedBy (node : Node) (g : Symmetry n) : Prop :=
  ∀ r ∈ [node.forced, node.allowed, node.forcedPorts, node.bannedPorts],
    ∀ x y, r.Has x y ↔ r.Has (g.image x y).1 (g.image x y).2

instance (g : Symmetry n) : Decidable (node.FixedBy g) := by unfold FixedBy; infer_instance

theorem Holds.preimage {g : Symmetry n} (h : node.Holds w) (fixed : node.FixedBy g) :
    node.Holds (g.preimage w) := by
  simp only [FixedBy, List.forall_mem_cons] at fixed
  have ⟨forced, allowed, forcedPorts, bannedPorts, _⟩ := fixed
  exact {
    forced has := g.link_preimage.2 (h.forced ((forced ..).1 has))
    allowed link ne := (allowed ..).2 (h.allowed (g.link_preimage.1 link) (g.image_ne ne))
    forcedPorts has := g.port_preimage.2 (h.forcedPorts ((forcedPorts ..).1 has))
    bannedPorts port has := h.bannedPorts (g.port_preimage.1 port) ((bannedPorts ..).1 has) }

/-- Drops the link x⇒y and its images. -/
def dropImages (node : Node) (x y : Slot) (symmetries : List (Symmetry n)) : Node :=
  symmetries.foldl (fun node g => node.drop {(g.image x y).1} {(g.image x y).2}) (node.drop {x} {y})

theorem settled_of_split {symmetries : List (Symmetry n)} (fixed : ∀ g ∈ symmetries, node.FixedBy g)
    (having : (node.force x y).Settled n L) (lacking : (node.dropImages x y symmetries).Settled n L) :
    node.Settled n L := by
  intro w holds
  by_cases link : w.Link x y
  · exact having w (holds.force link)
  by_cases image : ∃ g ∈ symmetries, w.Link (g.image x y).1 (g.image x y).2
  · have ⟨g, mem, link⟩ := image
    exact g.obeys_preimage.1 (having _ ((holds.preimage (fixed g mem)).force (g.link_preimage.2 link)))
  refine lacking w (List.foldlRecOn (motive := (Holds · w)) _ _ (holds.drop (by simpa)) ?_)
  exact fun _ holds g mem => holds.drop (by simpa using fun link => image ⟨g, mem, link⟩)

def forcePort (node : Node) (x y : Slot) : Node :=
  { node with forcedPorts := node.forcedPorts.add {x} {y} }.force x y |>.rewire

def banPort (node : Node) (x y : Slot) : Node :=
  { node with bannedPorts := node.bannedPorts.add {x} {y} }.rewire

theorem settled_of_port_split (having : (node.forcePort x y).Settled n L)
    (lacking : (node.banPort x y).Settled n L) : node.Settled n L := by
  intro w holds
  by_cases port : w.Port x y
  · refine having w (.rewire (.force { holds with forcedPorts := ?_ } (.single port)))
    have := @holds.forcedPorts
    simp; grind
  · refine lacking w (.rewire { holds with bannedPorts := ?_ })
    have := @holds.bannedPorts
    simp; grind

/-- An empty leaf forces a link that it does not allow. -/
def isEmpty (node : Node) : Bool :=
  (Slots.union fun x => (node.forced.row x \ node.allowed.row x) \ {x}).nonempty

theorem settled_of_isEmpty (empty : node.isEmpty) : node.Settled n L := by
  intro w holds
  simp [isEmpty] at empty
  grind [holds.forced, holds.allowed]

end Node
