import { useLayoutEffect, useState } from "preact/hooks";
import type { Job, Outcome, Reply, Request } from "./jobs";
import type { Lane } from "./lane";

export interface Running<Name extends Job> {
  reply?: Reply<Name>;
  /** Why there will be no reply. */
  failure?: string;
  isBusy: boolean;
  stop: () => void;
  retry: () => void;
}

/** Runs each new request in a worker. An outcome is given only for the very request that it answers. */
export function useJob<Name extends Job>(
  lane: Lane<Name>,
  request: Request<Name> | undefined,
): Running<Name> {
  const [ended, setEnded] = useState<{ request: typeof request; outcome: Outcome<Name> }>();
  const outcome = ended?.request === request ? ended?.outcome : undefined;
  const isBusy = request !== undefined && !outcome;
  useLayoutEffect(() => {
    if (isBusy) return lane.run(request, (outcome) => setEnded({ request, outcome }));
  }, [request, isBusy]);
  return {
    ...outcome,
    isBusy,
    stop: () => setEnded({ request, outcome: { failure: "You stopped it." } }),
    retry: () => setEnded(undefined),
  };
}
