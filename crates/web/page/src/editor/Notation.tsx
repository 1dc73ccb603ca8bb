import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { command, type Puzzle } from "../engine";
import { CommandLine } from "../ui/CommandLine";
import { TextField, type Typed } from "./TextField";

/** The puzzle as the command takes it. It stays shut until it is wanted, or holds a fault. */
export function Notation({ asked, ...typed }: Typed & { asked?: Puzzle }): JSX.Element {
  const { editor, puzzle } = typed.store.work;
  const [isOpen, setOpen] = useState(false);
  const hasAllFields = editor !== "case";
  const holdsFault =
    puzzle.kind === "lock" && typed.faults.some(({ field }) => hasAllFields || field === "lock");
  useLayoutEffect(() => setOpen((was) => was || holdsFault), [holdsFault]);
  const line = useMemo(() => (isOpen && asked ? command(asked) : {}), [isOpen, asked]);
  return (
    <details
      class="card notation"
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>{puzzle.kind === "maze" ? "Command line" : "Notation and command line"}</summary>
      <div class="fields">
        <TextField
          {...typed}
          name="lock"
          label="Lock"
          hint="Such as 10^4, 7s^3:A+C,B-A,C or lights:5x5"
        />
        {hasAllFields && (
          <>
            <TextField {...typed} name="start" label="Start" />
            <TextField {...typed} name="target" label="Target" />
            <TextField
              {...typed}
              name="blocked"
              label="Blocked"
              hint="Codes (0201), patterns (1??3) and turns (0201/0202)"
            />
          </>
        )}
      </div>
      <CommandLine {...line} />
    </details>
  );
}
