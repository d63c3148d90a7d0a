package dev.waybill.tfe.sync.internal.sections;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiRequest;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.SetSync;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A workspace's flat tags. They come with the workspace, so comparing them costs no request. */
public final class TagSync extends SetSync<String, String> {
    private static final String PATH = "/workspaces/{}/relationships/tags";

    private TagSync(Session session) {
        super(session, "tag", tag -> tag.toLowerCase(Locale.ROOT));
    }

    public static WorkspacePass.Section read(SpecReading reading) {
        if (!reading.declares("tags")) {
            return WorkspacePass.Section.UNMANAGED;
        }
        Map<String, String> wanted = new LinkedHashMap<>();
        SpecFields.each(reading.spec(), "tags", TagSync::tag).forEach(tag -> wanted.put(tag, tag));
        ManagementPolicy policy = reading.policy();
        return pass -> {
            List<String> actual = pass.existing()
                    .flatMap(workspace -> workspace.attributes().find("tag-names"))
                    .map(Value::asStringList)
                    .orElse(List.of());
            new TagSync(pass.session()).plan(wanted, actual, policy);
        };
    }

    /** In lower case, as the server stores it. */
    private static String tag(Value value) {
        String expected = "be up to 255 letters, digits, ':', '_' and '-', starting with a letter or digit";
        return SpecFields.matching(value, "[A-Za-z0-9][A-Za-z0-9:_-]{0,254}", expected)
                .toLowerCase(Locale.ROOT);
    }

    @Override
    protected String key(String actual) {
        return actual.toLowerCase(Locale.ROOT);
    }

    @Override
    protected String create(String key, String wanted) {
        send(session.api().post(PATH, session.id()), wanted);
        return wanted;
    }

    @Override
    protected void delete(String actual) {
        send(session.api().delete(PATH, session.id()), actual);
    }

    private static void send(ApiRequest request, String tag) {
        request.data(List.of(JsonApi.resource("tags", Value.emptyMap().with("name", tag))))
                .send();
    }
}
