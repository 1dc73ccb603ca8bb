import { useLayoutEffect, useState } from "preact/hooks";
import { firstExample } from "../examples";
import { useWindowEvent } from "../ui/useWindowEvent";
import { readAddress, writeAddress } from "./address";
import { type Store, useWork } from "./useWork";
import { isSettled, workOn } from "./work";

const RETRY_MS = 1000;

export interface Screen {
  store: Store;
  /** Whether the first screen is shown in place of the work, and any fault in the link that led there. */
  isHome: boolean;
  fault?: string;
  show: (what: "home" | "work") => void;
}

/** The work and the first screen, kept in step with the address and the browser's Back. */
export function useScreen(): Screen {
  const [{ link, fault }, setAddress] = useState(readAddress);
  const store = useWork(() => workOn(link ?? firstExample("case")));
  const { editor, puzzle } = store.work;
  const [isHome, isWritten] = [!link, link !== undefined && isSettled(store.work)];

  useLayoutEffect(() => {
    let timer: number;
    const write = (): void => {
      if (!writeAddress({ editor, puzzle })) timer = window.setTimeout(write, RETRY_MS);
    };
    if (isWritten) write();
    return () => clearTimeout(timer);
  }, [editor, puzzle, isWritten]);

  useWindowEvent("popstate", () => {
    const address = readAddress();
    const { link } = address;
    setAddress(address);
    if (link) store.change(() => workOn(link));
  });

  const show: Screen["show"] = (what) => {
    if (isHome === (what === "home")) return;
    history.pushState(null, "", location.pathname + location.search);
    setAddress(what === "home" ? {} : { link: { editor, puzzle } });
    scrollTo(0, 0);
  };
  return { store, isHome, fault, show };
}
