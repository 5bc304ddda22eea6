import "./organiser.css";

export { CardsPage } from "./Cards";
export { Desk } from "./Desk";
export { Dispute } from "./Dispute";
export { EntrantTools } from "./EntrantTools";
export { NewPage } from "./SetUp";
