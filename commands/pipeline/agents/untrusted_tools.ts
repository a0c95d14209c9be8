import { answer } from "../../../adapters/answer.ts";
import { warn } from "../../../adapters/terminal/reporter.ts";
import { isTrusted } from "../../../core/base/questions.ts";
import { DEFINED_IN, type Delivery, type Result } from "../../../core/model/result.ts";
import type { Context } from "../context.ts";

async function withTrustedTools(delivery: Delivery, context: Context): Promise<Delivery> {
  const { kind, owner } = delivery[DEFINED_IN];
  if (!delivery.tools.length || kind === "user") return delivery;
  if (await answer(isTrusted(owner), context)) return delivery;
  warn(context, `the tools of the agent "${delivery.agent}" are left out, since ${owner} is not trusted`);
  return { ...delivery, tools: [] };
}

/**
 * Removes, with a warning, the lists of tools that come from an untrusted project. A custom command line may let its
 * agent use the tools in `SLASH_TOOLS` without asking.
 */
export async function withoutUntrustedTools(result: Result, context: Context): Promise<Result> {
  if (result.type !== "prompt" || !result.deliveries) return result;
  const deliveries = await Promise.all(result.deliveries.map((delivery) => withTrustedTools(delivery, context)));
  return { ...result, deliveries };
}
