import type { PageProps } from "../../app/feature";
import { organiserPart } from "./dialogs";
import "./tournament.css";
import "./bracket.css";
import "./projector.css";

export { Banner } from "./Banner";
export { ListPage } from "./ListPage";
export { Projector } from "./Projector";
export { TournamentPage } from "./TournamentPage";

export const NewPage = organiserPart<PageProps>((parts) => parts.NewPage);
export const CardsPage = organiserPart((parts) => parts.CardsPage);
