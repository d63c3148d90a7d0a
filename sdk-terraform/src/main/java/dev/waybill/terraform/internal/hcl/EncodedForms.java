package dev.waybill.terraform.internal.hcl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a secret looks after {@code urlencode} or {@code base64encode}, alone or within a longer text such as a connection
 * string or a machine's start-up script.
 */
public final class EncodedForms {
    /** A shorter one would be found by chance. */
    private static final int FEWEST_BYTES = 8;

    private EncodedForms() {}

    public static Stream<String> of(String secret) {
        // Terraform normalises text as it reads it.
        String text = Normalizer.normalize(secret, Normalizer.Form.NFC);
        String inUrl = URLEncoder.encode(text, UTF_8).replace("*", "%2A").replace("%7E", "~");
        return Stream.concat(Stream.of(inUrl), inBase64(text.getBytes(UTF_8)));
    }

    private static Stream<String> inBase64(byte[] bytes) {
        if (bytes.length < FEWEST_BYTES) {
            return Stream.empty();
        }
        // Three bytes are encoded at a time, so what comes before the secret decides where its groups start.
        Stream<byte[]> groups = IntStream.range(0, 3)
                .mapToObj(start -> Arrays.copyOfRange(bytes, start, bytes.length - (bytes.length - start) % 3));
        return Stream.concat(Stream.of(bytes), groups).map(Base64.getEncoder()::encodeToString);
    }
}
