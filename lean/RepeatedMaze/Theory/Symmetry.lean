import RepeatedMaze.Theory.Wiring

/-!
# Symmetries (Lemma 1)

Renumbering terminals alike on both sides of each block maps paths to paths. Turning all ports
round reverses every path, and a swap of E/W 0 and 1 puts its ends back in place.

A maze's links are the links of its image, renamed: closure commutes with a symmetry.
-/

/-- New indices for the E/W and for the N/S terminals. An index beyond a list stays. -/
structure Renumbering where
  ew : List Nat
  ns : List Nat

namespace Renumbering

def index (r : Renumbering) : Side → Nat → Nat
  | .E, i | .W, i => r.ew.getD i i
  | .N, i | .S, i => r.ns.getD i i

def slot (r : Renumbering) (x : Slot) : Slot := .of x.face (r.index x.face.side x.index)

def state (r : Renumbering) (u : State) : State :=
  { u with terminal.index := r.index u.terminal.side u.terminal.index }

def inverse (r : Renumbering) : Renumbering :=
  let invert (list : List Nat) := (List.range list.length).map list.idxOf
  ⟨invert r.ew, invert r.ns⟩

/-- It keeps each slot on its face, among the first `n` or among the rest. -/
abbrev Fits (r : Renumbering) (n : Nat) : Prop :=
  ∀ x : Slot, r.index x.face.side x.index < 3 ∧ ((r.slot x).index < n ↔ x.index < n)

variable {r : Renumbering} {n : Nat}

theorem Fits.face (h : r.Fits n) (x : Slot) : (r.slot x).face = x.face := Slot.face_of (h x).1

theorem Fits.walk (h : r.Fits n) {w w' : Wiring n} {u v : State} {k : Nat}
    (ports : ∀ {x y}, w.Port x y → w'.Port (r.slot x) (r.slot y)) (walk : Walk w.Step u k v) :
    Walk w'.Step (r.state u) k (r.state v) := by
  have commutes (p : Point) (x : Slot) : r.state (p.state x) = p.state (r.slot x) := by
    simp only [Point.state, h.face]
    simp only [slot, Slot.index_of (h x).1]
    cases x.face <;> rfl
  refine walk.map r.state ?_
  rintro _ _ ⟨p, x, y, port, has, rfl, rfl⟩
  exact ⟨p, _, _, ports port, by rwa [Slot.block, h.face], commutes p x, commutes p y⟩

end Renumbering

/-- The renumbering, and its inverse, exchange the start and the goal exactly if `turns`. -/
abbrev Renumbering.PlacesEnds (r : Renumbering) (turns : Bool) : Prop :=
  r.state start = (if turns then goal else start) ∧ r.state goal = (if turns then start else goal)

/-- A valid symmetry of the mazes of nterm `n`. -/
structure Symmetry (n : Nat) where
  there : Renumbering
  turns : Bool
  permutes : there.Fits n ∧ there.inverse.Fits n ∧
    ∀ x, there.slot (there.inverse.slot x) = x ∧ there.inverse.slot (there.slot x) = x
  ends : there.PlacesEnds turns ∧ there.inverse.PlacesEnds turns

namespace Symmetry

variable {n : Nat} (g : Symmetry n) {w : Wiring n} {x y : Slot}

/-- The image of the port or link from `x` to `y`. -/
def image (x y : Slot) : Slot × Slot :=
  if g.turns then (g.there.slot y, g.there.slot x) else (g.there.slot x, g.there.slot y)

private def renumbered (w : Wiring n) : Wiring n where
  Port x y := w.Port (g.there.slot x) (g.there.slot y)
  fits {x y} port := by
    have fits := g.permutes.1
    simpa only [Slot.block, fits.face, (fits x).2, (fits y).2] using w.fits port

private theorem link_renumbered :
    (g.renumbered w).Link x y ↔ w.Link (g.there.slot x) (g.there.slot y) := by
  have inverse := g.permutes.2.2
  refine ⟨fun h => h.map g.there.slot id, fun h => ?_⟩
  rw [← (inverse x).2, ← (inverse y).2]
  exact h.map g.there.inverse.slot (by simp [renumbered, inverse])

/-- The maze that the symmetry maps to `w`. -/
def preimage (w : Wiring n) : Wiring n := g.renumbered (if g.turns then w.turned else w)

theorem port_preimage : (g.preimage w).Port x y ↔ w.Port (g.image x y).1 (g.image x y).2 := by
  unfold preimage image
  split <;> rfl

theorem link_preimage : (g.preimage w).Link x y ↔ w.Link (g.image x y).1 (g.image x y).2 := by
  unfold preimage image
  split <;> simp only [link_renumbered, Wiring.link_turned]

theorem image_ne (ne : x ≠ y) : (g.image x y).1 ≠ (g.image x y).2 := by
  have := (g.permutes.2.2 x).2
  have := (g.permutes.2.2 y).2
  grind [image]

/-- Lemma 1. -/
theorem hasPath_preimage {k : Nat} : (g.preimage w).HasPath k ↔ w.HasPath k := by
  have ⟨fits, inverse_fits, inverse⟩ := g.permutes
  have there {w u v} (walk : Walk (g.renumbered w).Step u k v) := fits.walk (w' := w) id walk
  have back {w u v} (walk : Walk w.Step u k v) :=
    inverse_fits.walk (w := w) (w' := g.renumbered w) (by simp [renumbered, inverse]) walk
  have ⟨⟨h₁, h₂⟩, h₃, h₄⟩ := g.ends
  unfold preimage Wiring.HasPath
  split <;> rename_i turns <;> simp only [turns, if_true, Bool.false_eq_true, if_false] at h₁ h₂ h₃ h₄
  · exact ⟨fun h => by simpa only [h₁, h₂, w.turned_turned] using Wiring.walk_turned (there h),
      fun h => by simpa only [h₃, h₄] using back (Wiring.walk_turned h)⟩
  · exact ⟨fun h => by simpa only [h₁, h₂] using there h,
      fun h => by simpa only [h₃, h₄] using back h⟩

theorem obeys_preimage {L : Nat} : (g.preimage w).Obeys L ↔ w.Obeys L := by
  simp only [Wiring.Obeys, hasPath_preimage]

end Symmetry
