import type { Described, Description } from "./engine";
import type { Play } from "./state/usePlay";
import type { Search } from "./state/useSearch";
import type { Theme } from "./state/useTheme";
import type { Store } from "./state/useWork";

/** What each card is drawn from, once the lock can be read. */
export interface Bench extends Description {
  lock: Described;
  store: Store;
  search: Search;
  play: Play;
  theme: Theme;
}
