import type { Rule } from "../rule.ts";
import { bracedArguments } from "./braced_arguments.ts";
import { countsFromOne } from "./counts_from_one.ts";
import { cutDescription } from "./cut_description.ts";
import { deadBlock } from "./dead_block.ts";
import { deadLink } from "./dead_link.ts";
import { emptyBody } from "./empty_body.ts";
import { evaluatedArgument } from "./evaluated_argument.ts";
import { exampleBlock } from "./example_block.ts";
import { foreignSyntax } from "./foreign_syntax.ts";
import { hiddenText } from "./hidden_text.ts";
import { hostFillsText } from "./host_fills_text.ts";
import { hostRejects } from "./host_rejects.ts";
import { hostRunsText } from "./host_runs_text.ts";
import { invalidYaml } from "./invalid_yaml.ts";
import { longDescription } from "./long_description.ts";
import { malformedModel } from "./malformed_model.ts";
import { manifestPath } from "./manifest_path.ts";
import { misplacedHeader } from "./misplaced_header.ts";
import { missingField } from "./missing_field.ts";
import { missingReference } from "./missing_reference.ts";
import { misspeltKey } from "./misspelt_key.ts";
import { misspeltPlaceholder } from "./misspelt_placeholder.ts";
import { pastedArgument } from "./pasted_argument.ts";
import { pipedDownload } from "./piped_download.ts";
import { positionGap } from "./position_gap.ts";
import { quotedArgument } from "./quoted_argument.ts";
import { savedLink } from "./saved_link.ts";
import { shadowed } from "./shadowed.ts";
import { shellSyntax } from "./shell_syntax.ts";
import { skillName } from "./skill_name.ts";
import { staleCopy } from "./stale_copy.ts";
import { unknownAgent } from "./unknown_agent.ts";
import { unreadable } from "./unreadable.ts";
import { unseenCommand } from "./unseen_command.ts";
import { unseenSkill } from "./unseen_skill.ts";
import { wrongType } from "./wrong_type.ts";

/**
 * The rules for every host. To add one, write its file in this folder and name it here. A rule that only one host has
 * lies in that host's folder. Findings at one place in a file are shown in the order of this list.
 */
export const RULES: readonly Rule[] = [
  shadowed,
  unseenSkill,
  unseenCommand,
  savedLink,
  staleCopy,
  manifestPath,
  hostRejects,
  missingField,
  wrongType,
  misspeltKey,
  invalidYaml,
  cutDescription,
  misplacedHeader,
  emptyBody,
  skillName,
  longDescription,
  deadLink,
  hiddenText,
  hostFillsText,
  hostRunsText,
  pastedArgument,
  quotedArgument,
  evaluatedArgument,
  exampleBlock,
  countsFromOne,
  positionGap,
  bracedArguments,
  missingReference,
  foreignSyntax,
  deadBlock,
  misspeltPlaceholder,
  shellSyntax,
  pipedDownload,
  unknownAgent,
  malformedModel,
  // This explains any failure, so it must come after the rules that explain particular ones.
  unreadable,
];
