import type { ForgeRule } from "../rule.ts";
import { missingPartial } from "./missing_partial.ts";
import { missingSystemPartial } from "./missing_system_partial.ts";
import { noSubscriber } from "./no_subscriber.ts";
import { unrenderedDefault } from "./unrendered_default.ts";
import { unusedSubscription } from "./unused_subscription.ts";

/** The rules that only Forge has. To add one, write its file in this folder and name it here. */
export const FORGE_RULES: readonly ForgeRule[] = [
  unusedSubscription,
  noSubscriber,
  unrenderedDefault,
  missingPartial,
  missingSystemPartial,
];
