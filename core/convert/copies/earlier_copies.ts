// The copies that earlier conversions wrote. Their comments are all that slash remembers of those conversions.
import type { Asking } from "../../base/questions.ts";
import { everyEntry } from "../../catalog/catalog.ts";
import type { Entry } from "../../model/entry.ts";
import type { Host } from "../../model/host.ts";
import type { Catalogs } from "../catalogs.ts";
import { type CopyRecord, originalIn, readCopyRecord } from "./copy_comment.ts";
import { textAt } from "./existing_copy.ts";
import { unformatted } from "./unformatted.ts";

export interface EarlierCopy {
  readonly entry: Entry;
  /** The project that the copy lies in, which is null for the user's own folder. */
  readonly root: string | null;
  /** The original that the comment names, as users see it. */
  readonly source: string;
  readonly record: CopyRecord | null;
  /** The copy's text without the record. */
  readonly rest: string;
}

/** A copy's text without the record, and without what a formatter has done to it. */
export function* writtenText({ rest, record }: EarlierCopy): Asking<string> {
  return record ? yield* unformatted(rest, record.kind, [record.sum]) : rest;
}

/** The copies that were written for a host: the user's own, or else the project's. */
export function* earlierCopies(host: Host, user: boolean, catalogs: Catalogs): Asking<EarlierCopy[]> {
  const catalog = yield* catalogs.ofHost(host, user);
  const entries = [...everyEntry(catalog), ...catalog.off.map(({ entry }) => entry)];
  const copies = new Map<string, EarlierCopy>();
  for (const entry of entries.filter(({ generated }) => generated)) {
    const { record, rest } = readCopyRecord(yield* textAt(entry.path));
    // Links may show one file under several paths, and to several hosts. An old copy does not say whose it is.
    const isLinked = entry.path !== entry.real;
    if ((record && record.host !== host.id) || (isLinked && copies.has(entry.real))) continue;
    copies.set(entry.real, {
      entry,
      root: user ? null : entry.trustScope.root,
      source: originalIn(rest),
      record,
      rest,
    });
  }
  return [...copies.values()];
}

/** The hosts that have a copy of the user's own, or else one in the project. */
export function* hostsWithCopies(hosts: readonly Host[], user: boolean, catalogs: Catalogs): Asking<Host[]> {
  const found = new Map<Host, EarlierCopy[]>();
  for (const host of hosts) found.set(host, yield* earlierCopies(host, user, catalogs));
  const unlinked = new Set([...found.values()].flat().map(({ entry }) => entry.path));
  const isOwn = ({ entry, record }: EarlierCopy) => record || entry.path === entry.real || !unlinked.has(entry.real);
  return hosts.filter((host) => found.get(host)!.some(isOwn));
}
