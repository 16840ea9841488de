import { redDog } from "./red-dog.js";
import { threeCardPoker } from "./three-card-poker.js";

/** By the API's name for each game. */
export const GAMES = { "red-dog": redDog, "three-card-poker": threeCardPoker };
