/** All that is fetched on demand, as one file: the parts are small and share most of their code. */
export { Afterwards, AttemptBanner } from "./Afterwards";
export { ChallengePage } from "./ChallengePage";
export { DailyPage } from "./DailyPage";
export { DeadEndNotice, HintButton } from "./Help";
export { HomeCards } from "./HomeCards";
export { LearnPage } from "./LearnPage";
export { PracticePage } from "./PracticePage";
