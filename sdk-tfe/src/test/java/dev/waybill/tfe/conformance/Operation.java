package dev.waybill.tfe.conformance;

import dev.waybill.testing.Needs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A method and a route, whose parameters are each {@code {}}. */
record Operation(String method, String route) {

    /** The operations of the core workflow. */
    static List<Operation> tierOne() {
        return table("data/tfe/operations.tsv").stream()
                .filter(row -> row.get(4).equals("1"))
                .map(row -> new Operation(row.get(0), row.get(1)))
                .toList();
    }

    /** The operations that the client types: all but those in beta. */
    static List<Operation> typed() {
        return table("data/tfe/operations.tsv").stream()
                .filter(row -> !row.get(4).equals("3") || row.get(2).equals("admin"))
                .map(row -> new Operation(row.get(0), row.get(1)))
                .toList();
    }

    static List<Operation> all() {
        return table("data/tfe/operations.tsv").stream()
                .map(row -> new Operation(row.get(0), row.get(1)))
                .toList();
    }

    /** The operation that a request is, preferring {@code /tasks/integrations} to {@code /tasks/{}}. */
    static Optional<Operation> of(String method, String path, List<Operation> candidates) {
        String route = path.replaceFirst("^/api/v2", "");
        return candidates.stream()
                .filter(operation -> operation.method.equals(method) && operation.fits(route))
                .min(Comparator.comparingLong(operation ->
                        operation.segments().stream().filter("{}"::equals).count()));
    }

    /** The rows of a tab-separated file of the outside data, without its heading. */
    static List<List<String>> table(String file) {
        try {
            return Files.readAllLines(Needs.shared(file)).stream()
                    .skip(1)
                    .filter(line -> !line.isBlank())
                    .map(line -> List.of(line.split("\t", -1)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> segments() {
        return List.of(route.split("/", -1));
    }

    private boolean fits(String path) {
        List<String> expected = segments();
        List<String> actual = List.of(path.split("/", -1));
        if (expected.size() != actual.size()) {
            return false;
        }
        for (int i = 0; i < expected.size(); i++) {
            if (!expected.get(i).equals("{}") && !expected.get(i).equals(actual.get(i))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String toString() {
        return method + " " + route;
    }
}
