package dev.waybill.examples.promises;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds secrets in text, as they are or in the encodings that they take on the way to a server. */
final class LeakDetector {
    private static final int CONTEXT = 200;

    private final Map<String, String> placesByForm = new LinkedHashMap<>();

    LeakDetector(Map<String, String> placesBySecret) {
        placesBySecret.forEach((secret, place) -> forms(secret).forEach(form -> placesByForm.put(form, place)));
    }

    /** One entry for each form that appears, with the place where its secret was planted and the text around it. */
    List<String> leaksIn(String origin, String text) {
        List<String> leaks = new ArrayList<>();
        placesByForm.forEach((form, place) -> {
            int at = text.indexOf(form);
            if (at >= 0) {
                int from = Math.max(text.lastIndexOf('\n', at) + 1, at - CONTEXT);
                leaks.add(place + " is in " + origin + ": " + text.substring(from, at + form.length()) + "\n");
            }
        });
        return leaks;
    }

    private static List<String> forms(String secret) {
        byte[] bytes = secret.getBytes(UTF_8);
        List<String> forms = new ArrayList<>(List.of(secret, URLEncoder.encode(secret, UTF_8)));
        for (String delimiter : List.of("", " ", ":")) {
            forms.add(HexFormat.ofDelimiter(delimiter).formatHex(bytes));
        }
        // Inside longer text, such as user:password, a secret can start at any of base64's three alignments.
        for (int start = 0; start < 3; start++) {
            byte[] aligned = Arrays.copyOfRange(bytes, start, start + (bytes.length - start) / 3 * 3);
            forms.add(Base64.getEncoder().encodeToString(aligned));
            forms.add(Base64.getUrlEncoder().encodeToString(aligned));
        }
        return forms;
    }
}
