/**
 * The local side of a Git transfer: keeps the packs that fetches bring, and reads objects from them in bounded memory.
 *
 * <p>May use: {@code tree}.
 */
package dev.waybill.gitstate.internal.pack;
