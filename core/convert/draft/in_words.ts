// Says in plain words what a placeholder stands for.
import type { Placeholder } from "../../template/template.ts";

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

export function slotInWords({ slot, raw }: Placeholder): string {
  switch (slot.kind) {
    case "all":
      return "<the arguments that the user gave>";
    case "named":
      return `<the argument named ${slot.name}>`;
    case "position": {
      const ordinal = ORDINALS[slot.index];
      return ordinal ? `<the ${ordinal} argument>` : `<argument number ${slot.index + 1}>`;
    }
    case "slice": {
      const last = slot.count === Infinity ? "the last" : slot.index + slot.count;
      return `<the arguments from number ${slot.index + 1} to ${last}>`;
    }
    case "value":
      if (slot.meaning === "root") return "<the root folder of the project>";
      if (slot.meaning === "skill folder") return "<the folder of this skill>";
      // Any other value may be that of an environment variable, which must not get into a copy.
      return slot.meaning === "plugin folder" ? slot.value : raw;
  }
}

export function defaultInWords({ defaultText }: Placeholder): string {
  return defaultText ? ` (if none is given: ${defaultText})` : "";
}

/** What to tell a model where its host cannot fill a placeholder. The brackets keep it apart in a path or a command. */
export function inWords(placeholder: Placeholder): string {
  return slotInWords(placeholder) + defaultInWords(placeholder);
}
