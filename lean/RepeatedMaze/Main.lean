import RepeatedMaze.Reader.Parts

/-!
# The command

It feeds files to the checker, shows progress, and prints the two numbers of the `Claim` that it
gets back. That last line is the only code that must be read to believe the output.
-/

abbrev Command := ExceptT String IO

def Input.ofFile (path : System.FilePath) : IO (Input Command) := do
  let file ← if path = "-" then IO.getStdin else .ofHandle <$> IO.FS.Handle.mk path .read
  let offset ← IO.mkRef 0
  return {
    offset := offset.get
    read count := do
      let bytes ← file.read count.toUSize
      offset.modify (· + bytes.size)
      return bytes }

/-- Makes a function that adds up checked bytes, and prints a line every ten seconds. -/
def progress (paths : List System.FilePath) : IO (Nat → IO Unit) := do
  let sizes ← paths.mapM fun path => path.metadata.toBaseIO
  let total := (sizes.filterMap (·.toOption.map (·.byteSize.toNat))).sum
  let began ← IO.monoMsNow
  let state ← IO.mkRef (0, 0)
  return fun bytes => do
    let (checked, shown) ← state.get
    let checked := checked + bytes
    let seconds := ((← IO.monoMsNow) - began) / 1000
    state.set (checked, seconds / 10)
    if seconds / 10 > shown then
      let share := if checked ≤ total then s!", {100 * checked / total}% done" else ""
      IO.eprintln s!"Progress: {seconds} s, {checked / 1000000} MB checked{share}"

def checkFiles (paths : List System.FilePath) : Command Claim := do
  let report ← progress paths
  let checked ← paths.foldlM (init := (none : Checked)) fun checked path => ExceptT.mk do
    let add : Command Checked := do checked.add (← Input.ofFile path) (report ·)
    let result ← try add.run catch error => pure (.error (toString error))
    return result.mapError (s!"{path}: {·}")
  ofExcept checked.claim

def usage : String :=
  "Usage: lean/check PROOF...\n\n\
  Checks the files of one proof from `repeated-maze search NTERM --topdown --proof`, in any order.\n\
  `-` is standard input. LEAN_NUM_THREADS limits the threads."

def main (arguments : List String) : IO UInt32 := do
  if arguments = ["--help"] || arguments = ["-h"] then
    IO.println usage
    return 0
  if arguments.isEmpty then
    IO.eprintln usage
    return 2
  match ← (checkFiles (arguments.map .mk)).run with
  | .ok claim =>
    IO.println s!"Verified: max_min_path({claim.nterm}) = {claim.length}"
    return 0
  | .error cause =>
    IO.eprintln s!"error: {cause}"
    -- Returning would wait for the segments that are still being checked.
    IO.Process.forceExit 1
