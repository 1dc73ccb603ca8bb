import { render } from "preact";
import { App } from "./App";
import { loadEngine } from "./engine/load";
import { messageOf } from "./words";

const loading = document.getElementById("loading");
loadEngine().then(
  () => {
    loading?.remove();
    render(<App />, document.body);
  },
  (error: unknown) => loading?.replaceChildren(`The solver could not start: ${messageOf(error)}`),
);
