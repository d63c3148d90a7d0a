package dev.waybill.examples.bench.git;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The benchmark's parts, in the order in which they run. The first needs a JVM that has done nothing else. */
enum Row {
    YOUNG,
    FIRST,
    WARM,
    BURST,
    AGEING,
    LISTING,
    BESIDE;

    /** Those named after {@code --only}, with commas between, or else all. */
    static Set<Row> chosen(List<String> args) {
        int only = args.indexOf("--only");
        return EnumSet.copyOf(
                only < 0
                        ? List.of(values())
                        : Stream.of(args.get(only + 1).toUpperCase(Locale.ROOT).split(",", -1))
                                .map(Row::valueOf)
                                .toList());
    }

    List<Estate> estates(Scale scale) {
        return switch (this) {
            case YOUNG -> List.of(scale.flat());
            case FIRST, BURST, AGEING -> List.of(scale.reference());
            case WARM ->
                Stream.concat(scale.spread().stream(), Stream.of(scale.flat())).toList();
            case LISTING -> scale.listed();
            case BESIDE -> List.of();
        };
    }
}
