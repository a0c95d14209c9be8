// The bundle's loader calls `main`. A chunk is a plain function, so it cannot `await` that at its top level itself.
export { main } from "../../main.ts";
