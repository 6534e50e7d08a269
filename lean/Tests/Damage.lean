import RepeatedMaze.Reader.Input

/-!
# A good proof of nterm 2, damaged in each way

`lean/test` runs this. The damaged arguments are those of `verify`'s own tests, and each file gets
right checksums, so that the argument is what fails. The checker must name the cause, and `verify`
must refuse the file too.
-/

abbrev Bytes := List UInt8

def number (value : Nat) : Bytes :=
  if value < 128 then [value.toUInt8] else (value % 128 + 128).toUInt8 :: number (value / 128)

def word (value : Nat) : Bytes := (List.range 8).map fun byte => (value >>> (8 * byte)).toUInt8

def frame (content : Bytes) : Bytes :=
  word (content.length + 8) ++ content ++ word content.toByteArray.checksum.toNat

def counted (items : List Bytes) : Bytes := number items.length ++ items.flatten

structure Proof where
  /-- nterm, the port limit and the kind of tree. -/
  space : Bytes
  symmetries : List Bytes
  fans : List Bytes
  records : Bytes
  part : Bytes
  length : Nat
  ports : Bytes
  segments : List (Nat × Bytes)

def Proof.bytes (proof : Proof) : Bytes :=
  let champion := number proof.length ++ if proof.length = 0 then [] else counted (proof.ports.map ([·]))
  "repeated-maze proof 2\n".toUTF8.toList ++
    frame (proof.space ++ counted proof.symmetries ++ counted proof.fans ++ proof.records) ++
    frame (proof.part ++ champion ++ number proof.segments.length) ++
    proof.segments.flatMap fun (lane, records) => frame (number lane ++ records)

open Parser in
def Proof.read (bytes : ByteArray) : Except String Proof := StateT.run' (s := 0) do
  let input := Input.ofBytes bytes
  let rest : Parser Bytes := do times ((← MonadReader.read).size - (← get)) byte
  let _ ← input.firstLine
  let (space, symmetries, fans, records) ← (← input.frame 1).parse do
    return (← times 3 byte, ← list 128 "symmetries" (times 5 byte), ← list 32 "fans" (times 3 byte), ← rest)
  let (part, length, ports, count) ← (← input.frame 1).parse do
    return (← times 2 byte, ← Parser.number, ← list 72 "ports" byte, ← Parser.number)
  let segments ← (List.range count).mapM fun _ => do
    (← input.frame 1).parse do return (← Parser.number, ← rest)
  return { space, symmetries, fans, records, part, length, ports, segments }

def symmetricSplit : UInt8 := 162
def portSplit : UInt8 := 163
def drop : UInt8 := 164
def dropInRegion : UInt8 := 165
def nearLeaf : UInt8 := 166
def countedLeaf : UInt8 := 167
def solvedLeaf : UInt8 := 168
def emptyLeaf : UInt8 := 169
def lane : UInt8 := 170
def finish : UInt8 := 171
def fanLeaf : UInt8 := 192

/-- The index of a normal port, such as `W0->S1`. -/
def link (text : String) : UInt8 :=
  let terminal (name : String) := ["E0", "E1", "W0", "W1", "N0", "N1", "S0", "S1"].idxOf name
  ((text.splitOn "->").foldl (8 * · + terminal ·) 0).toUInt8

/-- Changes the records from the first one that begins with `first` on. In these segments every
number has one byte. -/
def editFirst (first : UInt8) (edit : Bytes → Bytes) : Bytes → Option Bytes
  | [] => none
  | head :: rest =>
    if head = first then edit (head :: rest) else
    let size := if head = portSplit then 1 else if head = countedLeaf then 1 + rest.head!.toNat
      else if head ∈ [symmetricSplit, dropInRegion, nearLeaf] then 2 else 0
    (editFirst first edit (rest.drop size)).map (head :: rest.take size ++ ·)
termination_by records => records.length
decreasing_by simp; omega

def Proof.editFirst (proof : Proof) (first : UInt8) (edit : Bytes → Bytes) : Proof :=
  let edited := proof.segments.findSome? fun (lane, records) => (_root_.editFirst first edit records).map (lane, ·)
  { proof with segments := proof.segments.map fun segment => (edited.filter (·.1 = segment.1)).getD segment }

/-- The cause that must be named, and the proof. -/
def wrongArguments (good : Proof) : List (String × Proof) :=
  let opening (records : Bytes) := { good with records, segments := [] }
  let firstSegment (lane : Nat) (records : Bytes) := { good with segments := good.segments.set 0 (lane, records) }
  let (down, up) := (link "W0->S0", link "S0->W1")
  let (out, back, home) := (link "W0->E0", link "E0->W1", link "E1->W1")
  let shorter := ["E0->S1", "E1->N0", "W0->N0", "W1->E1", "N1->S0", "S0->W0", "S0->N1", "S1->W1"]
  let lanes := good.segments.length
  [ -- Each lane needs its own segment, once.
    (s!"2 of {lanes} lanes are missing: 7, 9", { good with segments := good.segments.filter (·.1 ∉ [7, 9]) }),
    ("lane 3 is given twice", { good with segments := good.segments.set 4 good.segments[3]! }),
    (s!"has no lane {lanes}", firstSegment lanes [finish]),
    ("only the prelude", firstSegment 0 [lane, finish]),
    ("unsettled nodes: 1", firstSegment 0 [finish]),
    ("ends too early", firstSegment 0 []),
    ("goes on after its end", firstSegment 0 (good.segments[0]!.2 ++ [finish])),
    ("finds no node", opening [lane, lane, finish]),
    ("no record begins with 172", opening [finish + 1]),
    -- The header and the champion.
    ("has no port limit", { good with space := [2, 21, 2] }),
    ("limit of nterm 3", { good with space := [4, 0, 2], symmetries := [] }),
    ("must be at least 2", { good with space := [1, 0, 2] }),
    ("a fan that the header lacks", { good with fans := good.fans.take 2 }),
    ("must be positive", { good with fans := [[0, 3, 0]] }),
    ("a fan's window", { good with fans := [[9, 9, 9]] }),
    ("a symmetry that the header lacks", { good with symmetries := [] }),
    ("gives two terminals one index", { good with symmetries := [[0, 0, 1, 0, 0]] }),
    ("moves the start or the goal", { good with symmetries := [[0, 1, 0, 0, 1]] }),
    ("moves the start or the goal", { good with symmetries := [[1, 0, 1, 0, 1]] }),
    ("does not have 26 steps", { good with length := 26 }),
    ("does not have 24 steps", { good with length := 24 }),
    ("too many for 0 steps", { good with length := 0 }),
    ("too many for 21 steps", { good with length := 21, ports := shorter.map link }),
    -- A split must name an open link and true symmetries. The second symmetry swaps N0 and N1.
    ("not open", opening [link "W0->W0"]),
    ("not open", opening [down, down]),
    ("not open", opening [down, lane, down]),
    ("no link has the index 72", opening [72]),
    ("not open", opening [portSplit, down, portSplit, down]),
    ("not open", opening [portSplit, down, lane, portSplit, down]),
    ("does not fix", opening [down, symmetricSplit, up, 2]),
    ("does not fix", opening [down, lane, symmetricSplit, up, 2]),
    ("does not fix", opening [portSplit, down, lane, symmetricSplit, up, 2]),
    -- False leaves. A link is not a port.
    ("fan 0 does not show", opening [fanLeaf]),
    ("fan 1 does not show", opening [fanLeaf + 3]),
    ("fan 0 does not show", good.editFirst (fanLeaf + 4) (·.set 0 fanLeaf)),
    ("allows all its forced links", opening [emptyLeaf]),
    ("no path in its region", opening [nearLeaf, 0xff, 0xff]),
    ("no path in its region", good.editFirst nearLeaf ([nearLeaf, 1, 0] ++ ·.drop 3)),
    ("give no path", opening [link "W0->W1", solvedLeaf]),
    -- A counted path must be forced, whole and short.
    ("which is not forced", opening [countedLeaf, 1, link "W0->W1"]),
    ("does not begin where it stands", opening [back, countedLeaf, 1, back]),
    ("does not end at the goal", opening [out, countedLeaf, 1, out]),
    ("does not end at the goal", good.editFirst countedLeaf (·.modify 1 (· - 1))),
    ("too many for 25", opening ([out, back, home, countedLeaf, 10] ++ .replicate 5 out ++ [back] ++
      .replicate 4 home ++ [lane, lane, lane, finish])),
    -- A drop may touch only few states.
    ("too many for 25", opening [out, link "W0->N0", drop, lane, lane, lane, finish]),
    ("too many for 25", good.editFirst dropInRegion ([dropInRegion, 0xff, 0xff] ++ ·.drop 3))]

/-- The cause that must be named, and the file. -/
def wrongFiles (good : Proof) : List (String × Bytes) :=
  let bytes := good.bytes
  let half (part : UInt8) (proof : Proof) :=
    { proof with part := [2, part], segments := proof.segments.filter (·.1 % 2 + 1 = part.toNat) }.bytes
  [ ("not a proof", []),
    ("not a proof", "normal: W0->W1\n".toUTF8.toList),
    ("version is not 2", bytes.set 20 '9'.toUInt8),
    ("line ends were converted", bytes.insertIdx 21 '\r'.toUInt8),
    ("checksum of the frame", bytes.modify (bytes.length - 10) (· ^^^ 1)),
    ("passes the checker's limit", bytes.set 29 1),
    ("cut short", bytes.dropLast),
    ("goes on after the proof's end", bytes ++ [10]),
    ("part 1/1 is given twice", bytes ++ bytes),
    ("they are in the part of shard 2/2", half 1 good),
    ("part of another search", half 1 good ++ half 2 { good with fans := good.fans.dropLast })]

def main : List String → IO UInt32
  | [checker, binary, folder] => do
    let original ← IO.FS.readBinFile (folder ++ "/whole.proof")
    let good ← IO.ofExcept (Proof.read original)
    let run (bytes : Bytes) := do
      let file := folder ++ "/edited.proof"
      IO.FS.writeBinFile file bytes.toByteArray
      return (← IO.Process.output { cmd := checker, args := #[file] },
        ← IO.Process.output { cmd := binary, args := #["verify", file] })
    let mut failures := #[]
    if good.bytes ≠ original.toList then failures := failures.push "the good proof is not written back as it was"
    let good := { good with segments := good.segments.mergeSort (·.1 ≤ ·.1) }
    let (lean, _) ← run { good with segments := good.segments.reverse }.bytes
    if lean.exitCode ≠ 0 then failures := failures.push s!"segments in another order: {lean.stderr}"
    let cases := (wrongArguments good).map (·.map id Proof.bytes) ++ wrongFiles good
    for (cause, bytes) in cases do
      let (lean, rust) ← run bytes
      unless lean.exitCode = 1 && lean.stdout.isEmpty && lean.stderr.contains cause && rust.exitCode = 1 do
        failures := failures.push s!"expected `{cause}`, but the checker said: {lean.stdout}{lean.stderr}\
          and verify: {rust.stdout}{rust.stderr}"
    failures.forM IO.eprintln
    unless failures.isEmpty do return 1
    IO.println s!"Refused {cases.length} damaged proofs, each with its cause."
    return 0
  | _ => do
    IO.eprintln "Usage: lean --run Tests/Damage.lean CHECKER BINARY FOLDER"
    return 2
