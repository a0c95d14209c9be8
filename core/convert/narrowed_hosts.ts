// Hosts with only some of their places, so that a catalog of them reads no more than it needs.
import type { Host } from "../model/host.ts";
import type { Place } from "../model/place.ts";

/** The host with only those of its hand-placed commands that lie in the wanted places. */
export function withPlaces(host: Host, isWanted: (place: Place) => boolean): Host {
  return { ...host, places: (workspace) => host.places(workspace).filter(isWanted), installedPlaces: undefined };
}

export function withNoPlaces(host: Host): Host {
  return { ...host, places: () => [], installedPlaces: undefined };
}

/** The same as `withPlaces`, and with what the host has installed in the wanted places. */
export function withInstalled(host: Host, isWanted: (place: Place) => boolean): Host {
  return {
    ...withPlaces(host, isWanted),
    *installedPlaces(workspace) {
      return host.installedPlaces ? (yield* host.installedPlaces(workspace)).filter(isWanted) : [];
    },
  };
}

/** The host with only the user's hand-placed commands, or only the project's. */
export function inScope(host: Host, user: boolean): Host {
  return withPlaces(host, ({ trustScope }) => (trustScope.kind === "user") === user);
}
