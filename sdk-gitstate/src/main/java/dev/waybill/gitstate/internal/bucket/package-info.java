/**
 * The bucket backend: reads objects as a tree, and changes them by conditional writes, through a journal.
 *
 * <p>May use: {@code store}, {@code tree}.
 */
package dev.waybill.gitstate.internal.bucket;
