import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Bench } from "../bench";
import type { Board } from "../engine";
import { Lights } from "../lock/Lights";
import { Choice } from "../ui/Choice";
import { Tick } from "../ui/Tick";
import { Examples } from "./Examples";
import { editing, NumberField } from "./NumberBox";

const TAPS = { set: "Set the board", press: "Play it" };

export function BoardEditor({ board, ...bench }: Bench & { board: Board }): JSX.Element {
  const { lock, store, play, faults } = bench;
  const [tap, setTap] = useState<keyof typeof TAPS>("set");
  const size = (label: string, key: "rows" | "columns" | "states"): JSX.Element => (
    <NumberField
      label={label}
      store={store}
      value={board[key]}
      take={editing((value) => ({ board: { ...board, [key]: value } }))}
    />
  );
  const fill = (name: string, slot: number): JSX.Element => (
    <button
      type="button"
      class="plain"
      onClick={() => store.apply({ slot: { end: "start", wheel: null, slot } })}
    >
      {name}
    </button>
  );
  const set = (light: number): void => {
    const state = ((play.code[light] ?? 0) + 1) % board.states;
    store.apply({ code: ["start", play.code.with(light, state)] });
  };
  return (
    <section class="card" aria-label="Your board" inert={faults[0]?.field === "lock"}>
      <Examples store={store} />
      <div class="sizes">
        {size("Rows", "rows")}
        {size("Columns", "columns")}
        {size("States", "states")}
        <Tick
          checked={board.wraps}
          disabled={Math.max(board.rows, board.columns) <= 2}
          title="Opposite edges touch"
          onChange={(wraps) => store.apply({ board: { ...board, wraps } })}
        >
          Torus
        </Tick>
      </div>
      <div class="row">
        <Choice label="What a tap does" options={TAPS} value={tap} onChange={setTap} />
        <span>
          {fill("All off", 0)} {fill("All on", 1)}
        </span>
      </div>
      <Lights
        lock={lock}
        play={play}
        onTap={tap === "set" ? set : (light) => play.move(light, false)}
      />
      <p class="hint centred">
        {board.states > 2
          ? "Press each ringed light as often as its ring says"
          : "Press each ringed light"}
        {store.work.puzzle.kind === "lock" && store.work.puzzle.blocked.trim()
          ? ", in the steps’ order."
          : ", in any order."}
      </p>
    </section>
  );
}
