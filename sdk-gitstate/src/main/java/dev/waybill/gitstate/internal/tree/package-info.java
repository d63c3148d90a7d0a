/**
 * A store's files as a tree that can be edited, whatever keeps them.
 *
 * <p>May use no other room.
 */
package dev.waybill.gitstate.internal.tree;
