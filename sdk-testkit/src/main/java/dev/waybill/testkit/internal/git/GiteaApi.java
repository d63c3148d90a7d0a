package dev.waybill.testkit.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.testkit.internal.git.PullRequestBook.Pull;
import java.net.URLDecoder;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.support.ClassicResponseBuilder;

/** The calls of Gitea's API that open, find, edit and merge a pull request. */
record GiteaApi(PullRequestBook book, String pages) {
    static final String OWNER = "/test";
    static final String PULLS = "/api/v1/repos" + OWNER + "/state/pulls";
    private static final Pattern NUMBERED = Pattern.compile("/([0-9]{1,9})(/merge)?");

    /** {@code path} is what follows {@link #PULLS}. */
    ClassicHttpResponse handle(String method, String path, String body) {
        Matcher numbered = NUMBERED.matcher(path);
        try {
            if (numbered.matches()) {
                Pull pull = book.get(Integer.parseInt(numbered.group(1)));
                return switch (method + Objects.requireNonNullElse(numbered.group(2), "")) {
                    case "GET" -> reply(200, json(pull));
                    case "PATCH" -> edit(pull, Json.parse(body));
                    case "POST/merge" -> merge(pull, Json.parse(body));
                    default -> refusal(405, "Method not allowed");
                };
            }
            if (method.equals("POST") && path.isEmpty()) {
                Value asked = Json.parse(body);
                return reply(
                        201,
                        json(book.open(
                                asked.get("head").asString(),
                                asked.get("base").asString(),
                                asked.get("title").asString(),
                                text(asked, "body", ""))));
            }
            return book.all().stream()
                    .filter(pull -> URLDecoder.decode(path, UTF_8).equals("/" + pull.base() + "/" + pull.branch()))
                    .findFirst()
                    .map(pull -> reply(200, json(pull)))
                    .orElseGet(() -> refusal(404, "Not found"));
        } catch (WaybillException e) {
            return refusal(409, String.valueOf(e.getMessage()));
        }
    }

    private ClassicHttpResponse edit(Pull pull, Value asked) {
        book.describe(pull.number(), text(asked, "title", pull.title()), text(asked, "body", pull.description()));
        if (text(asked, "state", "").equals("closed")) {
            book.close(pull.number());
        }
        return reply(201, json(book.get(pull.number())));
    }

    private ClassicHttpResponse merge(Pull pull, Value asked) {
        String head = book.head(pull.branch()).orElse("");
        if (!text(asked, "head_commit_id", head).equals(head)) {
            return refusal(409, "head out of date");
        }
        book.merge(pull.number(), !asked.get("Do").asString().equals("merge"));
        return ClassicResponseBuilder.create(200).build();
    }

    private Value json(Pull pull) {
        return Value.emptyMap()
                .with("number", pull.number())
                .with("html_url", pages + pull.number())
                .with("title", pull.title())
                .with("body", pull.description())
                .with("state", pull.open() ? "open" : "closed")
                .with("merged", pull.commit() != null)
                .with("merge_commit_sha", pull.commit())
                .with(
                        "head",
                        Map.of(
                                "ref",
                                pull.branch(),
                                "sha",
                                book.head(pull.branch()).orElse("")))
                .with("base", Map.of("ref", pull.base()));
    }

    private static String text(Value json, String field, String otherwise) {
        return json.find(field).map(Value::asString).orElse(otherwise);
    }

    private static ClassicHttpResponse refusal(int status, String message) {
        return reply(status, Value.of(Map.of("message", message)));
    }

    private static ClassicHttpResponse reply(int status, Value json) {
        return ClassicResponseBuilder.create(status)
                .setEntity(json.toJson(), ContentType.APPLICATION_JSON)
                .build();
    }
}
