import type { JSX } from "preact";
import type { Bench } from "../bench";
import type { End, Reshape } from "../engine";
import { range } from "../numbers";
import { IconButton } from "../ui/Icon";
import { Examples } from "./Examples";
import { Links } from "./Links";
import { editing, NumberBox } from "./NumberBox";

/** The links take a button for each pair of sliders. */
const MOST_SLIDERS = 32;

/** One wheel's value, or for all wheels the value that they share, if they do. */
function valueOf<Value>(values: Value[] | null, wheel: number | null): Value | null {
  if (wheel !== null) return values?.[wheel] ?? null;
  return new Set(values).size === 1 ? (values?.[0] ?? null) : null;
}

/** The controls of one slider, or of all of them. */
function Row({ wheel, ...bench }: Bench & { wheel: number | null }): JSX.Element {
  const { lock, store } = bench;
  const { wheels } = lock.shape;
  const name = wheel === null ? "all" : (lock.letters[wheel] ?? "");
  const slot = (title: string, end: End): JSX.Element => (
    <td>
      <NumberBox
        label={`${title} of ${name}`}
        store={store}
        value={valueOf(bench[end], wheel)}
        take={editing((slot) => ({ slot: { end, wheel, slot } }))}
      />
    </td>
  );
  const wraps = valueOf(
    wheels.map(({ isSlider }) => !isSlider),
    wheel,
  );
  return (
    <tr>
      <th scope="row">{wheel === null ? "All" : name}</th>
      <td>
        <NumberBox
          label={`Slots of ${name}`}
          store={store}
          value={valueOf(
            wheels.map(({ slots }) => slots),
            wheel,
          )}
          take={editing((slots) => ({ reshape: { slots: [wheel, slots] } }))}
        />
      </td>
      {slot("Start", "start")}
      {slot("Target", "target")}
      <td>
        <input
          type="checkbox"
          aria-label={wheel === null ? "All wrap round" : `${name} wraps round`}
          checked={wraps === true}
          indeterminate={wraps === null}
          onChange={() => store.apply({ reshape: { slider: [wheel, wraps === true] } })}
        />
      </td>
    </tr>
  );
}

export function ChestEditor(bench: Bench): JSX.Element {
  const { lock, store, faults } = bench;
  const count = lock.letters.length;
  const reshape = (change: Reshape): void => store.apply({ reshape: change });
  return (
    <section class="card" aria-labelledby="chest" inert={faults[0]?.field === "lock"}>
      <Examples store={store} />
      <div class="card-head">
        <h2 id="chest">Your chest</h2>
        <div class="stepper">
          <IconButton
            icon="minus"
            label="Remove the last slider"
            onClick={count > 1 && (() => reshape({ wheels: count - 1 }))}
          />
          <NumberBox
            label="Sliders"
            store={store}
            value={count}
            take={editing((wheels) => ({ reshape: { wheels } }))}
          />
          <IconButton
            icon="plus"
            label="Add a slider"
            onClick={() => reshape({ wheels: count + 1 })}
          />
        </div>
      </div>
      {count > MOST_SLIDERS ? (
        <p class="empty">Past {MOST_SLIDERS} sliders, describe the chest under Notation.</p>
      ) : (
        <>
          <p class="hint">
            Slots count from 0, at the left. A slider stops at its ends unless it wraps round.
          </p>
          <table class="sliders-table">
            <thead>
              <tr>
                <td />
                {["Slots", "Start", "Target", "Wraps"].map((title) => (
                  <th key={title} scope="col">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {[null, ...range(0, count - 1)].map((wheel) => (
                <Row key={wheel ?? "all"} wheel={wheel} {...bench} />
              ))}
            </tbody>
          </table>
          <Links lock={lock} reshape={reshape} />
        </>
      )}
    </section>
  );
}
