package dev.waybill.gitstate.internal.layout;

import java.util.Collection;
import java.util.List;

/** Which state files list the files of one destination in mode {@code none}. Valid for one placement's edit. */
interface FileClaims {
    /** The names of the state files that list this file. */
    List<String> on(String file);

    /** Notes that a state file now lists these files, each of which was asked about before it was written. */
    default void add(String stateFile, Collection<String> files) {}

    /** Notes that it lists these no longer. */
    default void drop(String stateFile, Collection<String> files) {}
}
