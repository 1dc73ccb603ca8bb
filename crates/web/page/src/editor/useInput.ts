import { useLayoutEffect, useState } from "preact/hooks";
import { Lane } from "../engine/lane";
import type { Input, Opened, Puzzle } from "../engine/types";
import { messageOf } from "../words";

const MOST_BYTES = 32 << 20;
const lane = new Lane("open");

/** Pasted text or a file, with how to read it. */
export interface Source extends Omit<Input, "target"> {
  data: Blob;
}

export interface Reading {
  /** These are of the source as it is now. */
  isDone: boolean;
  fault?: string;
  /** This stays while another of its cases is being read. */
  opened?: Opened;
}

/** Reads each new source in a worker, and hands over the puzzle of its chosen case. */
export function useInput(
  source: Source | undefined,
  target: string,
  take: (puzzle: Puzzle) => void,
): Reading {
  const [read, setRead] = useState<{ source: Source; opened?: Opened; fault?: string }>();
  useLayoutEffect(() => {
    if (!source) return;
    const { data, ...input } = source;
    const onFailure = (fault: string): void => setRead({ source, fault });
    if (data.size > MOST_BYTES) {
      onFailure(
        `${input.name} is over ${MOST_BYTES >> 20} MiB, the most that the page reads; “ninja-safe solve” takes any size`,
      );
      return;
    }
    const onReply = (opened: Opened): void => {
      if (!opened.puzzle) {
        onFailure(`${input.name} holds no case`);
        return;
      }
      setRead({ source, opened });
      take(opened.puzzle);
    };
    let [isWanted, withdraw] = [true, (): void => undefined];
    data.arrayBuffer().then(
      (buffer) => {
        const request = { input: { ...input, target }, bytes: new Uint8Array(buffer) };
        if (isWanted) withdraw = lane.run({ request, onReply, onFailure });
      },
      (error: unknown) => onFailure(`${input.name}: ${messageOf(error)}`),
    );
    return () => {
      isWanted = false;
      withdraw();
    };
  }, [source]);

  const isDone = read?.source === source;
  return {
    isDone: isDone || !source,
    fault: isDone ? read?.fault : undefined,
    opened: read?.source.data === source?.data ? read?.opened : undefined,
  };
}
