// All that is fetched only when it is used.

import "./workshop.css";

export { FlashPage } from "./FlashPage";
export { JudgePage } from "./JudgePage";
export { TutorialPage } from "./TutorialPage";
export { WritePage } from "./WritePage";
export { workshop } from "./workshop";
