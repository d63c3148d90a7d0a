{{- $wanted := .Values.flux.networkPolicy }}
{{- if kindIs "string" $wanted }}
  {{- /* Where Flux has no policy, a first one would shut out its other clients. helm template sees no cluster. */}}
  {{- $blind := not (lookup "v1" "Namespace" "" "kube-system") }}
  {{- $wanted = or $blind (lookup "networking.k8s.io/v1" "NetworkPolicy" .Values.flux.namespace "allow-egress") }}
{{- end }}
{{- if and $wanted (has "tf-controller" .Values.families) }}
# Flux admits traffic to its artifact server only from its own namespace. Jobs get their source from the controller.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "waybill.metadata" (list . (include "waybill.qualified" .) .Values.flux.namespace) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {app: source-controller}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: {{ .Release.Namespace | quote }}}
          podSelector:
            matchLabels:
              {{- include "waybill.selector" . | nindent 14 }}
        # Flux's own controllers, should this be the only policy there.
        - podSelector: {}
      ports:
        - {protocol: TCP, port: 9090}
{{- end }}
