package dev.waybill.terraform.internal.process;

import java.util.List;
import java.util.Optional;

/** Sees through a program that starts Terraform as a child of its own, as a script without {@code exec} does. */
final class Wrappers {
    /** The system cuts a long command line short, and these already name a file of the one request. */
    private static final int ARGUMENTS_COMPARED = 8;

    private Wrappers() {}

    /** The innermost descendant to which the arguments were passed on; empty if the process does the work itself. */
    static Optional<ProcessHandle> wrappedBy(ProcessHandle outer, List<String> arguments) {
        return outer.children()
                .flatMap(child -> wrappedBy(child, arguments)
                        .or(() -> Optional.of(child).filter(inner -> wasPassed(arguments, inner, outer)))
                        .stream())
                .findFirst();
    }

    /** A shell's copy of itself, such as one end of a pipe, has its parent's command line. */
    private static boolean wasPassed(List<String> arguments, ProcessHandle child, ProcessHandle parent) {
        Optional<String> commandLine = child.info().commandLine();
        return !commandLine.equals(parent.info().commandLine())
                && commandLine
                        .filter(line ->
                                arguments.stream().limit(ARGUMENTS_COMPARED).allMatch(line::contains))
                        .isPresent();
    }
}
