package dev.waybill.terraform.internal.description;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Base64;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a secret looks after {@code base64encode}, alone or within a longer text such as a machine's start-up script. */
final class Base64Forms {
    /** A shorter one would be found by chance. */
    private static final int FEWEST_BYTES = 8;

    private Base64Forms() {}

    static Stream<String> of(String secret) {
        byte[] bytes = secret.getBytes(UTF_8);
        if (bytes.length < FEWEST_BYTES) {
            return Stream.empty();
        }
        // Three bytes are encoded at a time, so what comes before the secret decides where its groups start.
        Stream<byte[]> groups = IntStream.range(0, 3)
                .mapToObj(start -> Arrays.copyOfRange(bytes, start, bytes.length - (bytes.length - start) % 3));
        return Stream.concat(Stream.of(bytes), groups).map(Base64.getEncoder()::encodeToString);
    }
}
