import type { JSX } from "preact";
import { Header } from "./Header";
import { Home } from "./Home";
import { Workbench } from "./Workbench";
import type { Editor } from "./engine";
import { firstExample } from "./examples";
import { useIncoming } from "./input/useIncoming";
import { useScreen } from "./state/useScreen";
import { useTheme } from "./state/useTheme";
import { workOn } from "./state/work";

export function App(): JSX.Element {
  const screen = useScreen();
  const { store, isHome, fault, show } = screen;
  const [theme, flipTheme] = useTheme();
  const isHovered = useIncoming(screen);

  /** An editor opens on what it last held. */
  const open = (editor: Editor): void => {
    const held = store.past.findLast((work) => work.editor === editor);
    // The example behind the first screen was never seen, so undo does not lead back to it.
    const isUnseen = isHome && !store.undo && store.work.puzzle === firstExample("case").puzzle;
    const replace = isUnseen ? store.amend : store.change;
    if (editor !== store.work.editor) replace(() => held ?? workOn(firstExample(editor)));
    show("work");
  };

  return (
    <>
      <Header screen={screen} open={open} theme={theme} flipTheme={flipTheme} />
      {isHome ? <Home fault={fault} open={open} /> : <Workbench store={store} theme={theme} />}
      <footer>
        Every answer is exact, and is found in this tab. Nothing is sent anywhere.{" "}
        <a href="notices.txt">Licences</a>
      </footer>
      {isHovered && <div class="drop-zone">Drop it to solve it</div>}
    </>
  );
}
